//go:build !unix

package vm

import "github.com/pyc/pyc/vm/internal/core"

var systemModules []*core.ModuleEntry
