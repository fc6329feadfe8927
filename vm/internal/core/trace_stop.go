package core

// The eval loop ends an iteration without making a StopIteration. A debugger
// needs the exception event for it, to step out of a generator or an await.

import (
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/vm/internal/lower"
)

func (f *frame) waitsAt(o lower.Op) bool {
	return f.code != nil && f.flags&isPlain != 0 && f.pc.Op == o
}

func stopWith(result Value) *Exception {
	if result.IsNone() {
		return StopIteration.New()
	}
	return StopIteration.New(result).SetField("value", result)
}

// noteStop notes that what the frame iterates over or awaits, if it does, has ended.
func (t *Thread) noteStop(f *frame, stop *Exception) {
	if f.waitsAt(lower.Send) || f.waitsAt(lower.ForIter) {
		t.frameObject(f).traced().stop = stop
	}
}

// traceStop reports what noteStop has noted, if the instruction that comes next shows that the frame took it as the end.
func (t *Thread) traceStop(frame *Frame, next op.Op) error {
	state, target := frame.tracing, frame.code.Source.Target
	stop := state.stop
	state.stop = nil
	if stop == nil || target.Has(op.EndSend) && next != op.EndSend && next != op.EndFor {
		return nil
	}
	return t.traceEvent(frame, "exception", t.NewTuple(stop.Type().Value(), stop.Value(), None))
}
