// Package pyio holds the standard streams.
package pyio

import (
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

type stream struct {
	core.Object
	fd int
}

var streamType = core.Declare[stream]("_io.TextIOWrapper", core.ObjectType, 0)

// OpenStandard makes the standard streams.
func OpenStandard(t *core.Thread, _, _ string, _ bool) error {
	for i, name := range []string{"stdout", "stderr"} {
		t.Sys.SetStr(t.Intern(name), (&stream{streamType.Header(), i + 1}).Value())
	}
	return nil
}

// FlushStandard flushes the standard streams.
func FlushStandard(*core.Thread, bool) bool { return true }

// FlushAll flushes every file.
func FlushAll(*core.Thread) error { return nil }

func init() {
	streamType.Define(&core.Spec{Methods: []core.Def{
		{Sig: "write(self, text: str, /)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
			_, err := osconv.Write(t, core.As[stream](args[0]).fd, []byte(args[1].Str().String()))
			return core.Int(args[1].Str().Len()), err
		}},
		{Sig: "flush(self)", Fn: func(*core.Thread, []core.Value) (core.Value, error) { return core.None, nil }},
	}})
}
