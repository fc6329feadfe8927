package core

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// A Panic is a Go panic that was no fault of the bytecode's. Python code cannot catch it.
type Panic struct {
	Value any
	Stack string
}

func (p *Panic) Error() string { return fmt.Sprintf("panic: %v\n\n%s", p.Value, p.Stack) }

// A Checkpoint is how deep a thread was.
type Checkpoint struct {
	frame                    *frame
	nesting, scratch, inRepr int
}

// Checkpoint returns the place that [Thread.Recover] can go back to.
func (t *Thread) Checkpoint() Checkpoint {
	return Checkpoint{t.frame, t.nesting, len(t.scratch), len(t.inRepr)}
}

// Recover takes what the built-in recover gave, drops the frames that the panic
// left, and returns its error. Bytecode that passes NULL for a value is caught
// only by the nil dereference that follows, so a fault becomes a SystemError.
func (t *Thread) Recover(to Checkpoint, failure any) error {
	fault, isFault := failure.(runtime.Error)
	if isFault && panicsPropagate {
		panic(failure)
	}
	for t.frame != to.frame {
		t.popFrame()
	}
	t.nesting, t.scratch, t.inRepr = to.nesting, t.scratch[:to.scratch], t.inRepr[:to.inRepr]
	if isFault {
		return SystemError.Errorf("internal error: %v", fault)
	}
	return &Panic{failure, string(debug.Stack())}
}

// Guard calls run, and returns a panic as [Thread.Recover] does.
func (t *Thread) Guard(run func() error) (err error) {
	start := t.Checkpoint()
	defer func() {
		if failure := recover(); failure != nil {
			err = t.Recover(start, failure)
		}
	}()
	return run()
}
