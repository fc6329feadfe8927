package posix

import "github.com/pyc/pyc/vm/internal/core"

var (
	systemFuncs []core.Def
	systemTypes []*core.Type
)

func systemConstants() map[string]int { return nil }
