package thread

import (
	"slices"
	"time"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/types/generics"
)

// Queue defines the _queue module.
func Queue() *core.ModuleDef {
	return &core.ModuleDef{Name: "_queue", Setup: defineQueue, Types: []*core.Type{emptyError, queueType}}
}

// A queue is a SimpleQueue. put runs no Python code, so a finalizer or a signal handler may call it.
type queue struct {
	core.Object
	items    []core.Value
	promised int // of items, to threads that have been served and have yet to wake
	line
}

var (
	emptyError = core.PlanException("_queue.Empty", &core.ExceptionType)
	queueType  = core.Plan("_queue.SimpleQueue", core.Struct[queue], &core.ObjectType, core.BaseType|core.WeakRefs)
)

func put(t *core.Thread, args []core.Value) (core.Value, error) {
	q := core.As[queue](args[0])
	t.Charge(core.ValueSize)
	if len(q.items) == cap(q.items) { // append would start small, and later add only a quarter
		q.items = slices.Grow(q.items, max(len(q.items), 16))
	}
	q.items = append(q.items, args[1])
	q.offer()
	return core.None, nil
}

func (q *queue) offer() { q.promised += core.Bool(q.serveNext()).Int() }

// await reports whether the thread has been promised an item.
func (q *queue) await(c *call, timeout time.Duration) bool {
	return timeout != 0 && c.Err == nil && c.WaitOrCollect(timeout, func(receive core.Receiver) bool {
		if len(q.items) == q.promised {
			return q.wait(c, receive)
		}
		q.promised++
		return true
	})
}

func (q *queue) take(c *call, timeout time.Duration) core.Value {
	if len(q.items) == q.promised {
		if !q.await(c, timeout) {
			return c.Throw(emptyError)
		}
		if q.promised--; c.Err != nil {
			q.offer()
		}
	}
	if c.Err != nil {
		return core.None
	}
	item := q.items[0]
	if q.items[0] = (core.Value{}); len(q.items) == 1 && cap(q.items) <= 64 { // so the next put need not allocate
		q.items = q.items[:0]
	} else {
		q.items = q.items[1:]
	}
	return item
}

func (q *queue) get(c *call) core.Value {
	switch {
	case !c.Args[1].Bool():
		return q.take(c, 0)
	case c.Args[2].IsNone():
		return q.take(c, core.Forever)
	}
	timeout := osconv.Duration(c.Script, c.Args[2])
	if timeout < 0 {
		return c.Raise(core.ValueError, "'timeout' must be a non-negative number")
	}
	return q.take(c, timeout)
}

// measure defines a method that tells of the queue's size.
func measure(sig string, tell func(size int) core.Value) core.Def {
	return core.Def{Sig: sig, Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
		return tell(len(core.As[queue](args[0]).items)), nil
	}}
}

func defineQueue() {
	queueType.Define(&core.Spec{
		Doc: "A first-in, first-out queue with no bound.",
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
			generics.ClassGetItem,
			measure("empty(self)", func(size int) core.Value { return core.Bool(size == 0) }),
			osconv.Method("get(self, block: bool = True, timeout=None)", (*queue).get),
			osconv.Method("get_nowait(self)", func(q *queue, c *call) core.Value { return q.take(c, 0) }),
			{Sig: "put(self, item, block=True, timeout=None)", Fn: put},
			{Sig: "put_nowait(self, item)", Fn: put},
			measure("qsize(self)", core.Int),
		},
	})
}
