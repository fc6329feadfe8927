package signals

import (
	"syscall"

	"github.com/pyc/pyc/vm/internal/core"
)

func numbers() map[string]int {
	return map[string]int{"SIGINT": int(syscall.SIGINT), "SIGTERM": int(syscall.SIGTERM)}
}

func systemFuncs() []core.Def { return nil }

func addSystemNames(*core.Thread, *core.Module) {}
