// Package collections is the collections module. Its deque, defaultdict and
// OrderedDict are those of _collections.
package collections

import (
	_ "embed"
	"maps"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

//go:embed collections.py
var source string

// Module defines the collections module.
func Module() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "collections", Source: source, Extends: "_collections", Lazy: true, Bodies: func() outline.Bodies {
		bodies := namedTupleBodies()
		for _, more := range []outline.Bodies{counterBodies(), chainMapBodies(), userDictBodies(), userListBodies(), userStringBodies()} {
			maps.Copy(bodies, more)
		}
		return bodies
	}})
}
