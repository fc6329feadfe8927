package asyncio

import "github.com/pyc/pyc/vm/internal/core"

// A taskSet is the weak set that all_tasks reads. Our own tasks leave it when they
// end or are finalized, so they need no weak references, which only a walk could clear.
type taskSet struct {
	core.Object
	own     []*task
	foreign core.Value // a WeakSet
}

var taskSetType = core.Plan("_asyncio.TaskSet", core.Struct[taskSet], &core.ObjectType, 0)

func (set *taskSet) add(k *task) {
	if k.place == 0 {
		set.own = append(set.own, k)
		k.place = len(set.own)
	}
}

func (set *taskSet) remove(k *task) {
	if k.place == 0 {
		return
	}
	last := len(set.own) - 1
	moved := set.own[last]
	set.own[k.place-1], moved.place = moved, k.place
	set.own[last], k.place = nil, 0
	set.own = set.own[:last]
}

func (set *taskSet) list(t *core.Thread) (*core.List, error) {
	all := t.NewList(nil)
	for _, k := range set.own {
		all.Append(t, k.Value())
	}
	return all, all.Extend(t, set.foreign)
}

func defineTaskSet() {
	change := func(name string, ofOwn func(*taskSet, *task)) core.Def {
		return method(name+"(self, task, /)", "", func(set *taskSet, s *core.Script, args []core.Value) core.Value {
			k := core.As[task](args[0])
			if k == nil || k.status != pending {
				return s.Method(set.foreign, name, args[0])
			}
			ofOwn(set, k)
			return core.None
		})
	}
	taskSetType.Define(&core.Spec{
		Slots: core.Slots{
			Walk: func(w *core.Walker, self core.Value) { w.Visit(core.As[taskSet](self).foreign) },
			Len: func(t *core.Thread, self core.Value) (int, error) {
				set := core.As[taskSet](self)
				n, err := t.Len(set.foreign)
				return n + len(set.own), err
			},
			Iter: func(t *core.Thread, self core.Value) (core.Value, error) {
				all, err := core.As[taskSet](self).list(t)
				if err != nil {
					return core.Value{}, err
				}
				return t.Iter(all.Value())
			},
		},
		Methods: []core.Def{change("add", (*taskSet).add), change("discard", (*taskSet).remove)},
	})
}
