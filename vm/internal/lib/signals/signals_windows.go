package signals

import (
	"syscall"

	"github.com/pyc/pyc/vm/internal/core"
)

func numbers() map[string]int {
	return map[string]int{"SIGINT": int(syscall.SIGINT), "SIGTERM": int(syscall.SIGTERM)}
}

var systemFuncs []core.Def

func addSystemNames(*core.Thread, *core.Module) {}
