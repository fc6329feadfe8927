// Package tower is the numbers module: the abstract classes of the numeric tower.
package tower

import (
	_ "embed" // for the outline

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

//go:embed numbers.py
var source string

// Module defines the numbers module.
func Module() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "numbers", Source: source})
}
