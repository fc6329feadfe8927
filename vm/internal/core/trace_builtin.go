package core

import "github.com/pyc/pyc/vm/internal/lower"

// profileBuiltinCall reports a c_call if the instruction after the Trace at
// which the frame stands calls a built-in. The frame's next event ends the call.
func (t *Thread) profileBuiltinCall(frame *Frame) error {
	if t.profile.Absent() {
		return nil
	}
	f := frame.live
	pc := f.pc.skip(1)
	for pc.Op == lower.OrderCall || pc.Op == lower.LoadConst { // the names of keywords
		pc = pc.skip(1)
	}
	callee := t.builtinCalledAt(f, pc)
	if callee.Absent() {
		return nil
	}
	if err := t.profileEvent(frame, "c_call", callee); err != nil {
		return err
	}
	frame.tracing.builtin = callee
	return nil
}

// builtinCalledAt returns the built-in function or bound method that an instruction calls, if it calls one.
func (t *Thread) builtinCalledAt(f *frame, pc cursor) Value {
	var self Value
	switch pc.Op {
	case lower.CallMethod, lower.CallMethodKw:
		self = *f.regs.at(pc.C - lower.RegStride)
	case lower.Call, lower.CallKw, lower.CallEx:
	default:
		return Value{}
	}
	callee := *f.regs.at(pc.B)
	if callee.Absent() { // an OrderCall has yet to run
		callee, self = self, Value{}
	}
	if method := As[Method](callee); method != nil {
		callee, self = method.Func, method.Self
	}
	if self.Absent() && pc.Op != lower.CallEx && pc.X > 0 {
		self = *f.regs.at(pc.C)
	}
	switch b := As[Builtin](callee); {
	case b == nil:
	case callee.Type() == BuiltinFunctionType:
		return callee
	case b.isMethod && !self.Absent() && self.Is(b.owner):
		return b.Bind(t, self)
	}
	return Value{}
}

// endBuiltinCall reports how the call of a built-in has ended, if the frame was making one.
func (t *Thread) endBuiltinCall(frame *Frame, event string) error {
	callee := frame.traced().builtin
	if callee.Absent() {
		return nil
	}
	frame.tracing.builtin = Value{}
	return t.profileEvent(frame, event, callee)
}
