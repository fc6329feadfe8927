package pytime

import "github.com/pyc/pyc/vm/internal/core"

func systemFuncs() []core.Def { return nil }

func systemClocks() map[string]int { return nil }
