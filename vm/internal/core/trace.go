package core

// Tracing runs in the one eval loop, on the plain programs. While it is on, the
// thread has no fuel, which sends each call the slow way round; so while it is
// off, nothing on a fast path tests for it.

import (
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/vm/internal/lower"
)

type tracer struct {
	tracing        bool
	inHook         bool
	trace, profile Value // absent when off
	step           func(*Frame) error
	// OriginDepth is how many calls a new coroutine notes in its cr_origin.
	OriginDepth int
}

// frameTracing is what tracing keeps for one frame.
type frameTracing struct {
	function     Value // f_trace
	skipsLines   bool
	wantsOpcodes bool
	entering     bool // the call event is due
	isFirstEntry bool
	line, offset int            // of the last instruction
	stop         *Exception     // the StopIteration that has just ended a loop or an await
	event        string         // that a hook is being told of
	landing      *lower.Landing // where a trace function has sent the frame
	builtin      Value          // that the frame is calling, while it is profiled
}

func (o *Frame) traced() *frameTracing {
	if o.tracing == nil {
		o.tracing = &frameTracing{line: o.Line(), offset: o.Lasti()}
	}
	return o.tracing
}

// Trace returns sys.gettrace().
func (t *Thread) Trace() Value { return t.trace.Or(None) }

// Profile returns sys.getprofile().
func (t *Thread) Profile() Value { return t.profile.Or(None) }

// SetTrace is sys.settrace.
func (t *Thread) SetTrace(function Value) { t.setHook(&t.trace, function) }

// SetProfile is sys.setprofile.
func (t *Thread) SetProfile(function Value) { t.setHook(&t.profile, function) }

// SetStepHook makes the thread call hook before each bytecode instruction. nil turns that off.
func (t *Thread) SetStepHook(hook func(*Frame) error) {
	t.step = hook
	t.updateTracing()
}

func (t *Thread) setHook(hook *Value, function Value) {
	if *hook = function; function.IsNone() {
		*hook = Value{}
	}
	t.updateTracing()
}

func (t *Thread) updateTracing() {
	if t.tracing = !t.trace.Absent() || !t.profile.Absent() || t.step != nil; !t.tracing {
		return
	}
	t.pollSoon()
	for f := t.frame; f.code != nil; f = f.back {
		if f.switchToPlain(); !t.inHook {
			o := t.frameObject(f)
			o.traced().line, o.tracing.offset = o.Line(), o.Lasti()
		}
	}
}

func (c *Code) plainProgram() *lower.Program {
	if c.plain == nil {
		c.plain, _ = lower.Lower(c.Source, lower.Plain) // the code has passed the same checks before
	}
	return c.plain
}

// switchToPlain moves a frame that waits for a call to the plain program.
func (f *frame) switchToPlain() {
	if f.flags&isPlain == 0 && f.pc.Op.Suspends() {
		plain := f.code.plainProgram()
		f.pc = cursorAt(plain, plain.Counterpart(f.code.fast, f.pc.index(f.code.fast)))
		f.flags |= isPlain
	}
}

// startTraced sets up a frame that has just been pushed.
func (t *Thread) startTraced(f *frame) {
	if !t.inHook {
		f.pc = cursorAt(f.code.plainProgram(), 0)
		f.flags |= isPlain
		if f.code.Source.Flags&code.Resumable == 0 {
			t.frameObject(f).tracing = &frameTracing{entering: true, isFirstEntry: true}
		}
	}
}

// resumeTraced sets up the frame of a generator that has just been attached.
func (t *Thread) resumeTraced(f *frame) {
	if !t.inHook {
		f.switchToPlain()
		state := t.frameObject(f).traced()
		state.entering, state.isFirstEntry = true, f.pc.Op == lower.MakeGenerator
	}
}

func (t *Thread) traceInstruction(o operands) error {
	resumesElsewhere := o.f.land()
	if !t.tracing || t.inHook {
		return nil
	}
	frame, opcode := t.frameObject(o.f), op.Op(o.f.pc.X)
	if err := t.endBuiltinCall(frame, "c_return"); err != nil {
		return err
	}
	if t.step != nil {
		if err := t.whileInHook(func() error { return t.step(frame) }); err != nil {
			return err
		}
	}
	state, target := frame.traced(), frame.code.Source.Target
	offset, line := frame.Lasti(), frame.Line()
	if err := t.traceStop(frame, opcode); err != nil {
		return err
	}
	if resumesElsewhere {
		state.entering, state.line = false, -1
	}
	if state.entering && (opcode == op.Resume || !target.Has(op.Resume)) {
		if err := t.traceCall(frame, opcode != op.Resume && offset == 0); err != nil || opcode == op.Resume {
			return err
		}
	}
	isNewLine := line >= 0 && (line != state.line || offset <= state.offset && opcode != op.Send && opcode != op.YieldFrom)
	if opcode == op.GenStart || opcode == op.EndFor || opcode == op.Resume || state.entering {
		return nil
	}
	state.line, state.offset = line, offset
	if isNewLine && !state.skipsLines {
		if err := t.traceEvent(frame, "line", None); err != nil {
			return err
		}
	}
	if o.f.land() {
		state.line, state.offset = frame.Line(), frame.Lasti()
	}
	if state.wantsOpcodes {
		if err := t.traceEvent(frame, "opcode", None); err != nil {
			return err
		}
	}
	return t.profileBuiltinCall(frame)
}

// traceCall reports that a frame starts or resumes. If isEarly is set, the
// event counts as coming before the first instruction.
func (t *Thread) traceCall(frame *Frame, isEarly bool) error {
	state := frame.traced()
	state.entering, state.line, state.offset = false, frame.Line(), frame.Lasti()
	if state.isFirstEntry {
		state.line, state.offset = -1, -1
	}
	frame.notStarted = isEarly
	defer func() { frame.notStarted = false }()
	if !t.trace.Absent() {
		local, err := t.callHook(&t.trace, t.trace, frame, "call", None)
		if err != nil {
			return err
		}
		if !local.IsNone() {
			state.function = local
		}
	}
	return t.profileEvent(frame, "call", None)
}

func (t *Thread) traceEvent(frame *Frame, event string, arg Value) error {
	state := frame.traced()
	if t.trace.Absent() || !state.function.Given() {
		return nil
	}
	next, err := t.callHook(&t.trace, state.function, frame, event, arg)
	if err != nil || !next.IsNone() {
		state.function = next
	}
	return err
}

func (t *Thread) profileEvent(frame *Frame, event string, arg Value) error {
	if t.profile.Absent() {
		return nil
	}
	_, err := t.callHook(&t.profile, t.profile, frame, event, arg)
	return err
}

// callHook calls a trace or profile function. An error turns hook off.
func (t *Thread) callHook(hook *Value, function Value, frame *Frame, event string, arg Value) (result Value, err error) {
	frame.traced().event = event
	err = t.whileInHook(func() error {
		result, err = t.Call(function, frame.Value(), t.Intern(event).Value(), arg)
		return err
	})
	if frame.tracing.event = ""; err != nil {
		frame.tracing.landing = nil
		t.setHook(hook, None)
		return Value{}, err
	}
	return result, nil
}

func (t *Thread) whileInHook(run func() error) error {
	t.inHook = true
	defer func() { t.inHook = false }()
	return run()
}

// CallTracing is sys.call_tracing: it lets a hook make a call that is itself traced.
func (t *Thread) CallTracing(fn Value, args []Value) (Value, error) {
	defer func(was bool) { t.inHook = was }(t.inHook)
	t.inHook = false
	return t.Call(fn, args...)
}

func (t *Thread) traceReturn(f *frame, result Value) error {
	if !t.tracing || t.inHook {
		return nil
	}
	frame := t.frameObject(f)
	if f.generator != nil && f.pc.Op == lower.Return && (f.back.waitsAt(lower.Send) || !result.IsNone()) {
		t.noteStop(f.back, stopWith(result))
	}
	if err := t.traceEvent(frame, "return", result); err != nil {
		return err
	}
	return t.profileEvent(frame, "return", result)
}

// traceException returns the error that goes on: exc, or that of the trace function.
func (t *Thread) traceException(f *frame, exc *Exception) error {
	if !t.tracing || t.inHook {
		return exc
	}
	frame := t.frameObject(f)
	if err := t.endBuiltinCall(frame, "c_exception"); err != nil {
		return err
	}
	if f.code.name.s == "__next__" && f.origin().Handler == lower.NoHandler && Raised(exc, StopIteration) {
		t.noteStop(f.back, exc)
	}
	if frame.traced().entering {
		if err := t.traceCall(frame, false); err != nil {
			return err
		}
	}
	if err := t.traceEvent(frame, "exception", t.NewTuple(exc.Type().Value(), exc.Value(), OrNone(exc.Traceback))); err != nil {
		return err
	}
	return exc
}

// beforeYield is the slow start of a yield. It returns value.
func (t *Thread) beforeYield(value Value) (Value, error) {
	if t.frame.generator == nil {
		return Value{}, wrongOperand("generator")
	}
	return value, t.traceReturn(t.frame, value)
}

func tracingFlag(name string, field func(*frameTracing) *bool, inverted bool) Getter {
	getter := Field(name, func(_ *Thread, o *Frame) Value { return Bool(*field(o.traced()) != inverted) })
	getter.Set = func(_ *Thread, self, value Value) error {
		if value.Absent() || !value.IsBool() {
			return TypeError.Errorf("attribute value type must be bool")
		}
		*field(As[Frame](self).traced()) = value.Bool() != inverted
		return nil
	}
	return getter
}

func init() {
	FrameType.Define(&Spec{Getters: []Getter{
		Stored("f_trace", func(o *Frame) *Value { return &o.traced().function }),
		tracingFlag("f_trace_lines", func(s *frameTracing) *bool { return &s.skipsLines }, true),
		tracingFlag("f_trace_opcodes", func(s *frameTracing) *bool { return &s.wantsOpcodes }, false),
	}})
}
