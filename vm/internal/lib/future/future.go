// Package future is the __future__ module, which a future statement imports as well as telling the compiler.
package future

import (
	_ "embed" // for the outline

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

//go:embed future.py
var source string

// Module defines __future__.
func Module() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "__future__", Source: source, Lazy: true})
}
