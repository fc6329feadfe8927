package core

import (
	"fmt"
	"math"

	"github.com/pyc/pyc/vm/internal/lower"
)

// setLine sets f_lineno. The frame takes the jump at its next Trace instruction.
func setLine(t *Thread, self, value Value) error {
	o := As[Frame](self)
	switch {
	case value.Absent():
		return AttributeError.Errorf("cannot delete attribute")
	case value.Type() != IntType:
		return ValueError.Errorf("lineno must be an integer")
	case !t.inHook || o.live == nil || o.traced().event == "":
		return ValueError.Errorf("f_lineno can only be set in a trace function")
	}
	f, state := o.live, o.tracing
	yielded := state.event == "return" && f.pc.Op == lower.Yield
	switch {
	case state.event == "call":
		return ValueError.Errorf("can't jump from the 'call' trace event of a new frame")
	case state.event != "line" && !yielded:
		return ValueError.Errorf("can only jump from a 'line' trace event")
	case !value.IsSmallInt() || value.Int() > math.MaxInt32 || value.Int() < math.MinInt32:
		return ValueError.Errorf("lineno out of range")
	}
	landing, err := o.code.plain.Landing(o.code.Source, o.Lasti(), yielded && state.landing == nil, value.Int())
	if err != nil {
		return ValueError.Errorf("%v", err)
	}
	if err := t.bindAllLocals(o); err != nil {
		return err
	}
	if landing.Restores {
		f.handled = f.regs.at(landing.Restore).Exception()
	}
	state.landing = &landing
	return nil
}

// bindAllLocals gives unbound locals None, since the code after a jump may have been proved to find them bound.
func (t *Thread) bindAllLocals(o *Frame) error {
	var unbound []*Value
	for i, slots := 0, o.Slots(); i < len(slots); i++ {
		if slots[i].Absent() {
			unbound = append(unbound, &slots[i])
		}
	}
	if len(unbound) == 0 {
		return nil
	}
	message := fmt.Sprintf("assigning None to %d unbound local", len(unbound))
	if len(unbound) > 1 {
		message += "s"
	}
	if err := t.Warn(RuntimeWarning, message); err != nil {
		return err
	}
	for _, slot := range unbound {
		*slot = None
	}
	return nil
}

// land takes the jump that a trace function has asked for, if it has.
func (f *frame) land() bool {
	if f.object == nil || f.object.tracing == nil || f.object.tracing.landing == nil {
		return false
	}
	state := f.object.tracing
	f.pc, state.landing = cursorAt(f.code.plain, state.landing.Index), nil
	return true
}
