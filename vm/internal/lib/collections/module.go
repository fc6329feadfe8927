// Package collections is the collections module. Its deque, defaultdict and
// OrderedDict are those of _collections.
package collections

import (
	_ "embed"
	"maps"

	"github.com/pyc/pyc/vm/internal/lib/containers"
	"github.com/pyc/pyc/vm/internal/outline"
)

//go:embed collections.py
var source string

// Module is the collections module.
var Module = outline.Define(outline.Module{Name: "collections", Source: source, Extends: containers.Module, Lazy: true, Bodies: func() outline.Bodies {
	bodies := namedTupleBodies()
	for _, more := range []outline.Bodies{counterBodies(), chainMapBodies(), userDictBodies(), userListBodies(), userStringBodies()} {
		maps.Copy(bodies, more)
	}
	return bodies
}})
