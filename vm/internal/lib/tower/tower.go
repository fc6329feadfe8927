// Package tower is the numbers module: the abstract classes of the numeric tower.
package tower

import (
	_ "embed" // for the outline

	"github.com/pyc/pyc/vm/internal/outline"
)

//go:embed numbers.py
var source string

// Module is the numbers module.
var Module = outline.Define(outline.Module{Name: "numbers", Source: source, Bodies: func() outline.Bodies { return nil }})
