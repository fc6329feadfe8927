package pytime

import "github.com/pyc/pyc/vm/internal/core"

var systemFuncs []core.Def

func systemClocks() map[string]int { return nil }
