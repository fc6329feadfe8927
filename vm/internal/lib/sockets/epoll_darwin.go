package sockets

import "github.com/pyc/pyc/vm/internal/core"

func addPlatformPolling(*core.Thread, *core.Module) {}
