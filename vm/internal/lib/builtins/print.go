package builtins

import (
	"strconv"

	"github.com/pyc/pyc/vm/internal/core"
)

var printDef = core.Def{
	Sig: `print(*args, sep=' ', end='\n', file=None, flush: bool = False)`, Fn: printValues,
	Doc: "Write the values to file, or to sys.stdout, with sep between them and end after them.",
}

var (
	nameStdout = core.Intern("stdout")
	nameWrite  = core.Intern("write")
	nameFlush  = core.Intern("flush")
	space      = core.Intern(" ")
	newline    = core.Intern("\n")
)

// A line gathers the pieces that print writes. A built-in file gets neighbouring
// ASCII pieces in one call, which it cannot tell from many.
type line struct {
	file    core.Value
	gathers bool
	size    int
	pending [256]byte
}

// gather adds a piece, if it fits.
func (l *line) gather(piece string) bool {
	if len(piece) > len(l.pending)-l.size {
		return false
	}
	if len(piece) == 1 {
		l.pending[l.size] = piece[0]
	} else {
		copy(l.pending[l.size:], piece)
	}
	l.size += len(piece)
	return true
}

func (l *line) add(t *core.Thread, v core.Value) error {
	const intSize = 20
	if l.gathers && v.IsSmallInt() && l.size+intSize <= len(l.pending) {
		l.size = len(strconv.AppendInt(l.pending[:l.size], v.Int64(), 10))
		return nil
	}
	if !v.IsStr() && !v.IsFloat() {
		if err := l.write(t); err != nil { // __str__ may print too, or fail
			return err
		}
	}
	s, err := t.Str(v)
	if err != nil || l.gathers && s.IsASCII() && l.gather(s.String()) {
		return err
	}
	if err = l.write(t); err == nil {
		_, err = t.CallMethod(l.file, nameWrite, s.Value())
	}
	return err
}

func (l *line) write(t *core.Thread) error {
	if l.size == 0 {
		return nil
	}
	_, err := t.CallMethod(l.file, nameWrite, t.TextFromBytes(l.pending[:l.size]))
	l.size = 0
	return err
}

func separator(name string, v core.Value, fallback *core.Str) (core.Value, error) {
	switch {
	case v.IsNone():
		return fallback.Value(), nil
	case v.Str() == nil:
		return v, core.TypeError.Errorf("%s must be None or a string, not %s", name, v.TypeName())
	}
	return v, nil
}

func printValues(t *core.Thread, args []core.Value) (core.Value, error) {
	file, flush, values := args[2], args[3].Bool(), args[4:]
	if file.IsNone() {
		switch file = t.Sys.GetStr(nameStdout); {
		case file.Absent():
			return core.Value{}, core.RuntimeError.Errorf("lost sys.stdout")
		case file.IsNone():
			return core.None, nil
		}
	}
	sep, err := separator("sep", args[0], space)
	if err != nil {
		return core.Value{}, err
	}
	end, err := separator("end", args[1], newline)
	l := line{file: file, gathers: file.Type().Flags&core.Heap == 0 && file.Type().Lookup(nameWrite).Given()}
	for i := 0; i < len(values) && err == nil; i++ {
		if i > 0 {
			err = l.add(t, sep)
		}
		if err == nil {
			err = l.add(t, values[i])
		}
	}
	if err == nil {
		err = l.add(t, end)
	}
	if err == nil {
		err = l.write(t)
	}
	if err == nil && flush {
		_, err = t.CallMethod(file, nameFlush)
	}
	return core.Done(err)
}
