// Package heapq is the heapq module and its accelerator, _heapq.
package heapq

import (
	"github.com/pyc/pyc/vm/internal/core"
)

const doc = "Priority queues in lists: heap[k] <= heap[2*k+1] and heap[k] <= heap[2*k+2], so heap[0] is the least."

// Native defines the _heapq module.
func Native() *core.ModuleDef {
	return &core.ModuleDef{Name: "_heapq", Setup: setup.Do, Doc: doc, Funcs: []core.Def{
		define("heapify", false, 1, heap.heapify, "Turn a list into a heap, in linear time."),
		define("heappop", false, 1, heap.pop, "Take out the least item and return it."),
		define("heappush", false, 2, heap.push, "Add an item."),
		define("heappushpop", false, 2, heap.pushPop, "Add an item, then take out the least and return it."),
		define("heapreplace", false, 2, heap.replace, "Take out the least item, add another, and return the first."),
		define("_heapify_max", true, 1, heap.heapify, "heapify for a heap with the greatest item first."),
		define("_heappop_max", true, 1, heap.pop, "heappop for a heap with the greatest item first."),
		define("_heapreplace_max", true, 2, heap.replace, "heapreplace for a heap with the greatest item first."),
	}}
}

// A heap is a list that a comparison may change.
type heap struct {
	*core.List
	greatestFirst bool
}

// define makes a function of a heap, and of an item if it has two parameters.
func define(name string, greatestFirst bool, parameters int,
	op func(h heap, t *core.Thread, item core.Value) (core.Value, error), doc string,
) core.Def {
	sig, which := name+"(heap, /)", "argument"
	if parameters == 2 {
		sig, which = name+"(heap, item, /)", "argument 1"
	}
	return core.Def{Sig: sig, Doc: doc, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		list := args[0].List()
		if list == nil {
			got := args[0].TypeName()
			if args[0].IsNone() {
				got = "None"
			}
			return core.Value{}, core.TypeError.Errorf("%s() %s must be list, not %s", name, which, got)
		}
		return op(heap{list, greatestFirst}, t, args[len(args)-1])
	}}
}

// before reports whether the item at i belongs nearer the root than that at j.
func (h heap) before(t *core.Thread, i, j int) (bool, error) {
	a, b, size := h.Items[i], h.Items[j], len(h.Items)
	if h.greatestFirst {
		a, b = b, a
	}
	if a.IsSmallInt() && b.IsSmallInt() {
		return a.Int64() < b.Int64(), nil
	}
	less, err := t.Test(a, b, core.Lt)
	if err == nil && len(h.Items) != size {
		return false, core.RuntimeError.Errorf("list changed size during iteration")
	}
	return less, err
}

// rise moves the item at i towards the root, but not beyond top.
func (h heap) rise(t *core.Thread, i, top int) error {
	for i > top {
		parent := (i - 1) / 2
		if before, err := h.before(t, i, parent); !before {
			return err
		}
		h.Items[i], h.Items[parent] = h.Items[parent], h.Items[i]
		i = parent
	}
	return nil
}

// sink moves the item at top down to a leaf, and lets it rise from there. It
// mostly belongs near the leaves, so that takes half the comparisons.
func (h heap) sink(t *core.Thread, top int) error {
	i := top
	for child := 2*i + 1; child < len(h.Items); i, child = child, 2*child+1 {
		if child+1 < len(h.Items) {
			before, err := h.before(t, child, child+1)
			if err != nil {
				return err
			}
			if !before {
				child++
			}
		}
		h.Items[i], h.Items[child] = h.Items[child], h.Items[i]
	}
	return h.rise(t, i, top)
}

func (h heap) heapify(t *core.Thread, _ core.Value) (core.Value, error) {
	for i := len(h.Items)/2 - 1; i >= 0; i-- {
		if err := h.sink(t, i); err != nil {
			return core.Value{}, err
		}
	}
	return core.None, nil
}

func (h heap) push(t *core.Thread, item core.Value) (core.Value, error) {
	h.Append(t, item)
	return core.Done(h.rise(t, len(h.Items)-1, 0))
}

func (h heap) replace(t *core.Thread, item core.Value) (core.Value, error) {
	if len(h.Items) == 0 {
		return core.Value{}, core.IndexError.Errorf("index out of range")
	}
	root := h.Items[0]
	h.Items[0] = item
	if err := h.sink(t, 0); err != nil {
		return core.Value{}, err
	}
	return root, nil
}

func (h heap) pop(t *core.Thread, _ core.Value) (core.Value, error) {
	var last core.Value
	if n := len(h.Items) - 1; n >= 0 {
		last, h.Items[n] = h.Items[n], core.Value{}
		if h.Items = h.Items[:n]; n == 0 {
			return last, nil
		}
	}
	return h.replace(t, last)
}

func (h heap) pushPop(t *core.Thread, item core.Value) (core.Value, error) {
	if len(h.Items) == 0 {
		return item, nil
	}
	switch less, err := t.Test(h.Items[0], item, core.Lt); {
	case err != nil:
		return core.Value{}, err
	case !less:
		return item, nil
	}
	return h.replace(t, item)
}
