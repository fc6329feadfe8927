package core

import (
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/vm/internal/lower"
)

// FrameType is the type of frame objects, and TracebackType that of tracebacks.
var (
	FrameType     = Declare[Frame]("frame", ObjectType, 0)
	TracebackType = Declare[Traceback]("traceback", ObjectType, 0)
)

// A Frame is a frame object. It looks into the frame while the call lasts, and
// takes a copy of what it needs when the call ends.
type Frame struct {
	Object
	live *frame
	code *Code
	fn   *Function

	// Once the call has ended:
	locals    []Value
	namespace Value
	back      *Frame
	lasti     int

	// A cleanup handler raises again at reraisedAt, on behalf of the offset raisedAt.
	reraisedAt *lower.Instr
	raisedAt   int

	extraLocals *Dict // what was written to f_locals under a name that is no variable
	tracing     *frameTracing
	notStarted  bool // during the call event of a target that has no RESUME

	room frameRoom
}

// frameRoom saves two allocations when an exception ends a call, which is why
// most frame objects are made.
type frameRoom struct {
	traceback Traceback
	locals    [4]Value
}

// Frame returns the frame that is depth calls below the running one, or nil.
func (t *Thread) Frame(depth int) *Frame {
	f := t.frame
	for ; depth > 0 && f.code != nil; depth-- {
		f = f.back
	}
	return t.frameObject(f)
}

func (t *Thread) frameObject(f *frame) *Frame {
	if f == nil || f.code == nil {
		return nil
	}
	if f.object == nil {
		if f.generator != nil {
			f.generator.expose()
		}
		t.Charge(FrameType.size)
		o := t.batches.frames.take(&t.batches)
		o.shape, o.live, o.code, o.fn = &FrameType.root, f, f.code, f.fn
		f.object, f.flags = o, f.flags|hasExtras
	}
	return f.object
}

func (o *Frame) detach(t *Thread) {
	f := o.live
	t.Charge(o.code.locals * valueSize)
	o.locals, o.namespace, o.lasti = append(o.room.locals[:0], o.Slots()...), f.locals(), f.lastiOfRaise()
	if f.generator == nil {
		o.back = t.frameObject(f.back)
	}
	o.live, f.object = nil, nil
}

// lastiOfRaise is the offset of the running instruction, or of the one on whose behalf that raises.
func (f *frame) lastiOfRaise() int {
	if f.object != nil && f.object.reraisedAt == f.pc.Instr {
		return f.object.raisedAt
	}
	return int(f.origin().Offset)
}

// Code returns f_code.
func (o *Frame) Code() *Code { return o.code }

// Globals returns f_globals.
func (o *Frame) Globals() *Dict { return o.fn.scope.globals }

// Function returns the function whose call the frame is. A module or a class
// body runs as a function too.
func (o *Frame) Function() *Function { return o.fn }

// Lasti returns f_lasti, the offset of the instruction that is running.
func (o *Frame) Lasti() int {
	switch {
	case o.live == nil:
		return o.lasti
	case o.notStarted:
		return -1
	case o.tracing != nil && o.tracing.landing != nil:
		return int(o.code.plain.Origins[o.tracing.landing.Index].Offset)
	}
	return o.live.lastiOfRaise()
}

// Line returns f_lineno, or -1.
func (o *Frame) Line() int { return o.code.lineAt(o.Lasti()) }

// Back returns f_back, or nil.
func (o *Frame) Back(t *Thread) *Frame {
	if o.live == nil {
		return o.back
	}
	return t.frameObject(o.live.back)
}

// Slots returns the frame's locals, in the order of the code's. Each is absent
// if it is unbound, and a cell if the variable is in one.
func (o *Frame) Slots() []Value {
	if o.live == nil {
		return o.locals
	}
	return o.live.regs.run(0, o.code.locals)
}

// Stack returns the value stack, on which NULL is absent. It is exact while the
// hook of [Thread.SetStepHook] runs.
func (o *Frame) Stack() []Value {
	if o.live == nil {
		return nil
	}
	return o.live.regs.from(o.code.locals).run(0, int(o.live.origin().Depth))
}

// Namespace returns the locals of a module or a class, or an absent value.
func (o *Frame) Namespace() Value {
	if o.live == nil {
		return o.namespace
	}
	return o.live.locals()
}

// variable returns where the value of local i is.
func (o *Frame) variable(i int) *Value {
	slot := &o.Slots()[i]
	if o.code.Source.Locals[i].Kind&(code.Cell|code.Free) != 0 {
		if cell := As[Cell](*slot); cell != nil {
			return &cell.Contents
		}
	}
	return slot
}

// inComprehension reports whether a module or a class is in a comprehension that was inlined.
func (o *Frame) inComprehension() bool {
	for i, local := range o.code.Source.Locals {
		if local.Kind&code.Hidden != 0 && !o.variable(i).Absent() {
			return true
		}
	}
	return false
}

func (o *Frame) snapshot(t *Thread) *Dict {
	dict := t.NewDict()
	for i, name := range o.code.localNames {
		if value := *o.variable(i); !value.Absent() {
			dict.SetStr(name, value)
		}
	}
	if o.extraLocals != nil {
		for _, e := range o.extraLocals.entries {
			if !e.Key.Absent() {
				dict.insert(e.Key, e.Hash, e.Value)
			}
		}
	}
	return dict
}

// Locals returns locals().
func (t *Thread) Locals() (Value, error) {
	o := t.Frame(0)
	if o == nil {
		return Value{}, SystemError.Errorf("frame does not exist")
	}
	namespace := o.Namespace()
	switch {
	case namespace.Absent():
		return o.snapshot(t).Value(), nil
	case !o.inComprehension():
		return namespace, nil
	}
	merged := t.NewDict()
	if err := merged.Update(t, namespace); err != nil {
		return Value{}, err
	}
	return merged.Value(), merged.Update(t, o.snapshot(t).Value())
}

func frameClear(t *Thread, args []Value) (Value, error) {
	o := As[Frame](args[0])
	if o.live != nil {
		switch g := o.live.generator; {
		case g == nil || g.state == running:
			return Value{}, RuntimeError.Errorf("cannot clear an executing frame")
		case g.state == suspended:
			return Value{}, RuntimeError.Errorf("cannot clear a suspended frame")
		default:
			if err := g.warnIfNeverAwaited(t); err != nil {
				return Value{}, err
			}
			o.detach(t)
			g.finish()
		}
	}
	clear(o.locals)
	o.extraLocals = nil
	return None, nil
}

// A Traceback is an entry of a traceback: a frame that an exception has passed.
type Traceback struct {
	Object
	Next  *Traceback // towards where it was raised
	Frame *Frame
	Lasti int
	line  int // 0 unless Python code has chosen it
}

func (t *Thread) newTraceback(f *frame, next *Traceback) *Traceback {
	t.Charge(TracebackType.size)
	tb := &t.frameObject(f).room.traceback
	if tb.Frame != nil {
		tb = t.batches.tracebacks.take(&t.batches)
	}
	tb.shape, tb.Next, tb.Frame, tb.Lasti = &TracebackType.root, next, f.object, int(f.origin().Offset)
	return tb
}

// Line returns tb_lineno, or -1.
func (tb *Traceback) Line() int {
	if tb.line != 0 {
		return tb.line
	}
	return tb.Frame.code.lineAt(tb.Lasti)
}

func newTracebackObject(t *Thread, args []Value) (Value, error) {
	next, frame := As[Traceback](args[1]), As[Frame](args[2])
	switch {
	case frame == nil:
		return Value{}, TypeError.Errorf("traceback() argument 'tb_frame' must be frame, not %s", args[2].TypeName())
	case next == nil && !args[1].IsNone():
		return Value{}, TypeError.Errorf("expected traceback object or None, got '%s'", args[1].TypeName())
	}
	t.Charge(TracebackType.size)
	return (&Traceback{TracebackType.Header(), next, frame, args[3].Int(), args[4].Int()}).Value(), nil
}

func setTracebackNext(_ *Thread, self, value Value) error {
	tb, next := As[Traceback](self), As[Traceback](value)
	switch {
	case value.Absent():
		return TypeError.Errorf("can't delete tb_next attribute")
	case next == nil && !value.IsNone():
		return TypeError.Errorf("expected traceback object, got '%s'", value.TypeName())
	}
	for link := next; link != nil; link = link.Next {
		if link == tb {
			return ValueError.Errorf("traceback loop detected")
		}
	}
	tb.Next = next
	return nil
}

func init() {
	line := Field("f_lineno", func(_ *Thread, o *Frame) Value { return intOrNone(o.Line()) })
	line.Set = setLine
	FrameType.Define(&Spec{
		Slots: Slots{Repr: func(t *Thread, self Value) (Value, error) {
			o := As[Frame](self)
			return t.Sprintf("<frame at %#x, file %s, line %d, code %s>", self.ID(), t.Text(o.code.Source.Filename), o.Line(), o.code.name)
		}},
		Methods: []Def{{Sig: "clear(self)", Fn: frameClear}},
		Getters: []Getter{
			Field("f_back", func(t *Thread, o *Frame) Value { return OrNone(o.Back(t)) }),
			Field("f_code", func(_ *Thread, o *Frame) Value { return o.code.Value() }),
			{Name: "f_globals", Get: func(t *Thread, self Value) (Value, error) { return t.complete(As[Frame](self).Globals()) }},
			Field("f_builtins", func(_ *Thread, o *Frame) Value { return o.fn.scope.builtins }),
			Field("f_lasti", func(_ *Thread, o *Frame) Value { return Int(o.Lasti()) }),
			line,
			Field("f_locals", func(_ *Thread, o *Frame) Value {
				if namespace := o.Namespace(); !namespace.Absent() && !o.inComprehension() {
					return namespace
				}
				return (&localsProxy{localsProxyType.Header(), o}).Value()
			}),
		},
	})
	next := Field("tb_next", func(_ *Thread, tb *Traceback) Value { return OrNone(tb.Next) })
	next.Set = setTracebackNext
	TracebackType.Define(&Spec{
		Methods: []Def{
			{Sig: "__new__(cls, tb_next, tb_frame, tb_lasti: int, tb_lineno: int)", Fn: newTracebackObject},
			{Sig: "__dir__(self)", Fn: func(t *Thread, _ []Value) (Value, error) {
				return t.listOf(t.tupleOfNames([]string{"tb_frame", "tb_next", "tb_lasti", "tb_lineno"}).Tuple().Items), nil
			}},
		},
		Getters: []Getter{
			next,
			Member("tb_frame", func(tb *Traceback) Value { return tb.Frame.Value() }),
			Member("tb_lasti", func(tb *Traceback) Value { return Int(tb.Lasti) }),
			Field("tb_lineno", func(_ *Thread, tb *Traceback) Value { return intOrNone(tb.Line()) }),
		},
	})
}
