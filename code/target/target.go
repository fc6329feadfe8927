// Package target describes each CPython version that pyc compiles for.
//
// It is the only package that knows version numbers. Every other package asks
// a [Target] for a named feature, a table or a pass list. Features are grouped
// by the stage that reads them, one file to a group.
package target

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Target is one CPython version. Targets are shared: never change one.
type Target struct {
	Name    string // "3.13"
	Release string // the patch release whose output pyc matches
	Magic   uint16 // the first two bytes of a .pyc
	Unicode string // the version of its character database

	Bytecode
	Syntax
	Scoping
	Codegen
	Folding
	Optimizer
	Marshal
	Listing
	Runtime
}

// minor is the X of Python 3.X.
type minor int

const oldest minor = 10

// latest picks, from values keyed by the version that introduced each, the one
// in force in v.
func latest[T any](v minor, introduced map[minor]T) T {
	for ; v > oldest; v-- {
		if value, ok := introduced[v]; ok {
			return value
		}
	}
	return introduced[oldest]
}

var all = []*Target{
	define(10, 22, 3439, "13.0.0"),
	define(11, 17, 3495, "14.0.0"),
	define(12, 15, 3531, "15.0.0"),
	define(13, 16, 3571, "15.1.0"),
	define(14, 8, 3627, "16.0.0"),
	define(15, 1, 3666, "17.0.0"),
}

const defaultName = "3.13"

func define(v minor, patch int, magic uint16, unicode string) *Target {
	name := "3." + strconv.Itoa(int(v))
	return &Target{
		Name:      name,
		Release:   name + "." + strconv.Itoa(patch),
		Magic:     magic,
		Unicode:   unicode,
		Bytecode:  bytecodeOf(v),
		Syntax:    syntaxOf(v),
		Folding:   foldingOf(v),
		Scoping:   scopingOf(v),
		Codegen:   codegenOf(v),
		Optimizer: optimizerOf(v),
		Marshal:   marshalOf(v),
		Listing:   listingOf(v),
		Runtime:   runtimeOf(v),
	}
}

// All returns every target, oldest first.
func All() []*Target { return slices.Clone(all) }

// Default returns the target to use when none is asked for.
func Default() *Target {
	t, _ := Lookup(defaultName)
	return t
}

// Lookup returns the target with a name such as "3.13".
func Lookup(name string) (*Target, error) {
	if i := slices.IndexFunc(all, func(t *Target) bool { return t.Name == name }); i >= 0 {
		return all[i], nil
	}
	var names []string
	for _, t := range all {
		names = append(names, t.Name)
	}
	return nil, fmt.Errorf("unsupported Python version %q: the targets are %s", name, strings.Join(names, ", "))
}

func (t *Target) String() string { return t.Name }

// CacheTag returns the tag in the name of a __pycache__ file, such as "cpython-313".
func (t *Target) CacheTag() string { return "cpython-" + strings.ReplaceAll(t.Name, ".", "") }

// NewerNote returns a note for an error that t reports, which names the oldest
// later target that accepts the source. It returns "" if none does.
func (t *Target) NewerNote(accepts func(*Target) bool) string {
	later := all[slices.Index(all, t)+1:]
	if i := slices.IndexFunc(later, accepts); i >= 0 {
		return fmt.Sprintf("this syntax needs Python %s or later, and the target is %s", later[i], t)
	}
	return ""
}
