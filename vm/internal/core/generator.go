package core

import (
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/vm/internal/lower"
)

// The types of suspended calls.
var (
	GeneratorType        = Declare[Generator]("generator", ObjectType, WeakRefs)
	CoroutineType        = Declare[Generator]("coroutine", ObjectType, WeakRefs)
	AsyncGeneratorType   = Declare[Generator]("async_generator", ObjectType, WeakRefs)
	coroutineWrapperType = Declare[coroutineWrapper]("coroutine_wrapper", ObjectType, 0)
)

// A Generator is a generator, a coroutine or an asynchronous generator: a frame
// that has registers of its own, and goes on the thread's stack to run.
type Generator struct {
	Object
	frame          frame
	spare          window // where the frames that it calls start
	name, qualname *Str
	spareRoom      int32
	state          generatorState
	isReusable     bool
	guardsInner    bool       // see generator_private.go
	dull           bool       // see generator_sink.go
	sink           *List      // likewise
	root, leaf     *Generator // see generator_private.go

	origin *Tuple // of a coroutine: cr_origin, or nil

	// Of an asynchronous generator:
	awaited bool // an asend or athrow is under way
	closed  bool
	use     *asyncUse // nil until its first use
}

type generatorState uint8

const (
	created generatorState = iota
	suspended
	running
	finished
)

func generatorTypeFor(flags code.Flags) *Type {
	switch {
	case flags&code.AsyncGenerator != 0:
		return AsyncGeneratorType
	case flags&code.Coroutine != 0:
		return CoroutineType
	case flags&code.Resumable != 0:
		return GeneratorType
	}
	return nil
}

// newGenerator returns a call of fn, whose code is c, that stands at its
// MakeGenerator, pc. It gets a copy of the first registers, and the other locals
// are absent. It is private to parent, unless that is nil, and is used again
// afterwards if it is private or isLent is set.
func (t *Thread) newGenerator(fn *Function, c *Code, pc cursor, first []Value, parent *Generator, isLent bool) *Generator {
	var g, root *Generator
	if root = parent; parent != nil && parent.root != nil {
		root = parent.root
	}
	isReusable := (root != nil || isLent && !c.guarded) && c.registers <= reusableRegisters
	if last := len(t.spareGenerators) - 1; isReusable && last >= 0 {
		g, t.spareGenerators = t.spareGenerators[last], t.spareGenerators[:last]
		for i := len(first); i < c.locals; i++ {
			g.frame.regs.local(i).p = nil
		}
	} else {
		g = t.allocateGenerator(c, isReusable)
	}
	own := &g.frame
	own.save(pc)
	g.state, own.flags = created, inGenerator
	g.shape, g.name, g.qualname, g.root, own.code, own.fn = &c.resumesAs.root, fn.name, fn.qualname, root, c, fn
	for i := range first {
		*own.regs.local(i) = first[i]
	}
	switch {
	case c.guarded && root != nil && root.shape == &CoroutineType.root:
		t.guardFrom(root)
	case c.guarded || root == nil && c.resumesAs == CoroutineType:
		t.Track(g.Value())
	}
	return g
}

func (t *Thread) allocateGenerator(c *Code, isReusable bool) *Generator {
	count := c.registers
	if isReusable {
		count = reusableRegisters
	}
	t.Charge(GeneratorType.size + count*valueSize)
	g, registers := t.batches.generators.take(&t.batches, count)
	g.frame.regs, g.frame.generator, g.isReusable = windowOn(registers), g, isReusable
	return g
}

// startsAtOnce reports whether a call of fn with so many arguments needs no frame to make its generator.
func (t *Thread) startsAtOnce(fn *Function, count int) bool {
	c := fn.code
	return c.arity == count && c.roomToEnter != c.room && !t.tracing && t.OriginDepth == 0 &&
		(c.start == c.entry || fn.closure != nil && len(fn.closure.Items) == int(c.entry.X))
}

// startAtOnce is newGenerator for such a call.
func (t *Thread) startAtOnce(fn *Function, args []Value, parent *Generator, isLent bool) *Generator {
	c := fn.code
	g := t.newGenerator(fn, c, c.start, args, parent, isLent)
	if c.start != c.entry {
		for i, cell := range fn.closure.Items {
			*g.frame.regs.local(c.entry.A.Index() + i) = cell
		}
	}
	return g
}

// makeGenerator moves the running frame into a generator.
func (t *Thread) makeGenerator(f *frame) Value {
	first := f.regs.run(0, f.pc.A.Index())
	if f.flags&^startsChunk == 0 && t.OriginDepth == 0 {
		return t.newGenerator(f.fn, f.code, f.pc, first, f.back.adopt(f.code), false).Value()
	}
	g := t.newGenerator(f.fn, f.code, f.pc, first, nil, false)
	own := &g.frame
	own.flags, own.namespace = inGenerator|f.flags&isPlain, f.locals()
	if f.object != nil { // a trace has seen the frame, which lives on in the generator
		own.object, f.object = f.object, nil
		own.object.live, own.flags = own, own.flags|hasExtras
	}
	if t.OriginDepth > 0 && g.Type() == CoroutineType {
		g.origin = t.coroutineOrigin()
	}
	return g.Value()
}

func (g *Generator) kind() string {
	if g.Type() == AsyncGeneratorType {
		return "async generator"
	}
	return g.Type().Name
}

// attach puts the generator's frame on the stack, in the place that a callee's
// would have. Unless sent is absent, it goes on from its yield with that.
func (t *Thread) attach(g *Generator, sent Value) error {
	if t.fuel--; t.fuel < 0 || t.frame.next == nil || t.frame.next.next == nil {
		if err := t.prepareToAttach(g); err != nil {
			return err
		}
	}
	caller, f, top := t.frame, &g.frame, &g.frame
	spare, room := caller.spare()
	if g.leaf != nil {
		if sent.p != nil && !t.tracing && f.next == caller.next.next && g.spare.is(spare) {
			top, g.leaf = &g.leaf.frame, nil
			f.save(f.pc.skip(-1))
		} else {
			g.unpark()
		}
	}
	g.state, g.spareRoom, f.depth, f.flags = running, int32(room), caller.depth+1, f.flags&^returnsToGo
	g.spare, f.back, f.next, t.frame = spare, caller, caller.next.next, top
	if t.tracing {
		t.resumeTraced(f)
	}
	if sent.p != nil {
		*top.regs.at(top.pc.A) = sent
		top.save(top.pc.skip(1))
	}
	return nil
}

func (t *Thread) prepareToAttach(g *Generator) error {
	if err := t.prepareCall(g.frame.code); err != nil {
		return err
	}
	if place := t.frame.callee(); int(place.depth) < t.RecursionLimit {
		place.callee()
	}
	return nil
}

// finish drops what the frame held.
func (g *Generator) finish() {
	f := &g.frame
	g.state = finished
	clear(f.regs.run(0, f.code.registers))
	f.back, f.next, f.handled, f.namespace = nil, nil, nil, Value{}
}

// leak returns the error that the caller sees when err has ended the generator.
func (g *Generator) leak(err error) error {
	for _, typ := range []*Type{StopIteration, StopAsyncIteration} {
		if Raised(err, typ) && (typ == StopIteration || g.Type() == AsyncGeneratorType) {
			return RuntimeError.Newf("%s raised %s", g.kind(), typ.Name).CausedBy(err)
		}
	}
	return err
}

func (g *Generator) checkResumable(sent Value) error {
	switch {
	case g.state == running:
		return ValueError.Errorf("%s already executing", g.kind())
	case g.state == finished && g.Type() == CoroutineType:
		return RuntimeError.Errorf("cannot reuse already awaited coroutine")
	case g.state == created && !sent.IsNone():
		return TypeError.Errorf("can't send non-None value to a just-started %s", g.kind())
	}
	return nil
}

// send resumes the generator. The result was returned if its state is then
// finished, and otherwise yielded.
func (g *Generator) send(t *Thread, sent Value) (Value, error) {
	if g.state != suspended {
		if err := g.checkResumable(sent); err != nil || g.state == finished {
			return None, err
		}
	}
	if err := t.attach(g, sent); err != nil {
		return Value{}, err
	}
	return t.run(&g.frame, nil)
}

// next resumes a generator that is created or suspended. At most one result is present.
func (g *Generator) next(t *Thread) (yielded, returned Value, err error) {
	if err := t.attach(g, None); err != nil {
		return Value{}, Value{}, err
	}
	result, err := t.run(&g.frame, nil)
	if g.state == finished {
		return Value{}, result, err
	}
	return result, Value{}, err
}

// delegate returns the iterator that the generator waits for, or an absent value.
func (g *Generator) delegate() Value {
	if f := &g.frame; g.state == suspended && f.pc.Op == lower.YieldFrom {
		return *f.regs.at(f.pc.skip(f.pc.X).B)
	}
	return Value{}
}

// throw is send for an exception. args are those of the throw method, for a
// delegate that is not a generator. If closesDelegate is set, GeneratorExit
// closes the delegate and is not thrown into it.
func (g *Generator) throw(t *Thread, exc *Exception, args []Value, closesDelegate bool) (Value, error) {
	g.expose()
	if err := g.checkResumable(None); err != nil {
		return Value{}, err
	}
	if g.state == finished {
		exc.raising = true
		return Value{}, exc
	}
	delegate, thrown := g.delegate(), error(exc)
	if err := t.attach(g, Value{}); err != nil {
		return Value{}, err
	}
	f := &g.frame
	switch {
	case delegate.Absent():
	case closesDelegate && exc.Value().Is(GeneratorExit):
		if err := t.closeIterator(delegate); err != nil {
			thrown = err
		}
	default:
		result, done, err := t.throwInto(delegate, exc, args, closesDelegate)
		switch {
		case err != nil:
			thrown = err
		case done:
			f.pc = f.pc.skip(f.pc.X)
			f.endIteration(result)
			return t.run(&g.frame, nil)
		default:
			g.state, t.frame, f.back = suspended, f.back, nil
			return result, nil
		}
	}
	if exc := AsException(thrown); exc != nil {
		// Only what the generator itself is handling becomes the context.
		if exc.raising = f.handled == nil; !exc.raising {
			t.setContext(exc)
		}
	}
	return t.run(f, thrown)
}

func (v Value) delegable() *Generator {
	if v.p.shape.kind == kindGenerator {
		return cast[Generator](v.p)
	}
	return nil
}

func (t *Thread) throwInto(it Value, exc *Exception, args []Value, closesDelegate bool) (_ Value, done bool, _ error) {
	if err := t.Enter(""); err != nil {
		return Value{}, false, err
	}
	defer t.Leave()
	if g := it.delegable(); g != nil {
		result, err := g.throw(t, exc, args, closesDelegate)
		return result, g.state == finished, err
	}
	throw, err := t.LookupAttr(it, nameThrow)
	switch {
	case err != nil:
		return Value{}, false, err
	case throw.Absent():
		return Value{}, false, exc
	}
	return stepResult(t.Call(throw, args...))
}

// Resume runs a coroutine until it yields or returns. It sends None, or throws an exception unless that is absent.
func (t *Thread) Resume(coroutine, thrown Value) (_ Value, hasReturned bool, _ error) {
	switch g := coroutine.delegable(); {
	case !thrown.Absent():
		return stepResult(t.CallMethod(coroutine, nameThrow, thrown))
	case g != nil:
		result, err := g.send(t, None)
		return result, g.state == finished, err
	}
	return stepResult(t.CallMethod(coroutine, nameSend, None))
}

// stepResult turns the StopIteration of a send or a throw into its value.
func stepResult(result Value, err error) (_ Value, done bool, _ error) {
	if Raised(err, StopIteration) {
		return AsException(err).Field("value").Or(None), true, nil
	}
	return result.Or(None), result.Absent(), err
}

func (t *Thread) closeIterator(it Value) error {
	if err := t.Enter(""); err != nil {
		return err
	}
	defer t.Leave()
	if g := it.delegable(); g != nil {
		_, err := g.close(t)
		return err
	}
	closeMethod, err := t.LookupAttr(it, nameClose)
	if closeMethod.Absent() {
		return t.Unraisable(err, "Exception ignored in", it)
	}
	_, err = t.Call(closeMethod)
	return err
}

func (g *Generator) close(t *Thread) (Value, error) {
	isUnnoticed := g.state == suspended && g.Type() == GeneratorType && !g.frame.code.guarded && g.delegate().Absent() && !t.tracing
	if g.state == created || isUnnoticed {
		if g.frame.object != nil {
			g.frame.object.detach(t)
		}
		g.finish()
	}
	if g.state == finished {
		return None, nil
	}
	result, err := g.throw(t, GeneratorExit.New(), nil, true)
	switch {
	case Raised(err, GeneratorExit):
		return None, nil
	case err == nil && g.state != finished:
		return Value{}, RuntimeError.Errorf("%s ignored GeneratorExit", g.kind())
	}
	return result, err
}

// outcome turns the result of send or throw into that of the method.
func (g *Generator) outcome(result Value, err error) (Value, error) {
	switch {
	case err != nil:
		return Value{}, err
	case g.state != finished:
		return result, nil
	}
	return Value{}, stopIteration(result)
}

func stopIteration(result Value) error {
	if result.IsNone() {
		return StopIteration.New()
	}
	return StopIteration.New(result)
}

// sendFromLoop runs a Send, with a result as the loop's "store" wants it.
func (t *Thread) sendFromLoop(f *frame) (Value, error) {
	receiver, sent := *f.regs.at(f.pc.B), *f.regs.at(f.pc.A)
	var result Value
	var err error
	switch g, next := receiver.delegable(), receiver.Type().Next; {
	case g != nil: // that the loop could not resume
		err = g.checkResumable(sent)
	case receiver.Type() == asyncSendType:
		var done bool
		if result, done, err = cast[asyncStep](receiver.p).step(t, sent); done && err == nil {
			f.endIteration(result)
			return Value{}, nil
		}
	case sent.IsNone() && next != nil:
		result, err = next(t, receiver)
	default:
		result, err = t.CallMethod(receiver, nameSend, sent)
	}
	result, done, err := stepResult(result, err)
	if done && err == nil {
		f.endIteration(result)
		return Value{}, nil
	}
	return result, err
}

func isIterableCoroutine(v Value) bool {
	return v.Type() == GeneratorType && cast[Generator](v.p).frame.code.Source.Flags&code.IterableCoroutine != 0
}

// Awaitable returns the iterator that "await v" runs.
func (t *Thread) Awaitable(v Value) (Value, error) {
	if v.Type() == CoroutineType || isIterableCoroutine(v) {
		return v, nil
	}
	await := v.Type().Await
	if await == nil {
		return Value{}, TypeError.Errorf("object %s can't be used in 'await' expression", v.TypeName())
	}
	it, err := await(t, v)
	switch {
	case err != nil:
		return Value{}, err
	case it.Type() == CoroutineType || isIterableCoroutine(it):
		return Value{}, TypeError.Errorf("__await__() returned a coroutine")
	case it.Type().Next == nil:
		return Value{}, TypeError.Errorf("__await__() returned non-iterator of type '%s'", it.TypeName())
	}
	return it, nil
}

func getAwaitable(t *Thread, o operands) (Value, error) {
	v := o.b(0)
	if g := t.delegateTo(o, nameAwait, GeneratorType); g != nil {
		return g.Value(), nil
	}
	it, err := t.Awaitable(v)
	switch {
	case err != nil && v.Type().Await == nil && (o.X == 1 || o.X == 2):
		err = TypeError.Errorf("'async with' received an object from %s that does not implement __await__: %s",
			[...]*Str{1: nameAEnter, 2: nameAExit}[o.X], v.TypeName())
	case err == nil && it.Type() == CoroutineType && !cast[Generator](it.p).delegate().Absent():
		err = RuntimeError.Errorf("coroutine is being awaited already")
	}
	return it, err
}

func getYieldFromIter(t *Thread, o operands) (Value, error) {
	v := o.b(0)
	if g := t.delegateTo(o, nameIter, GeneratorType); g != nil {
		return g.Value(), nil
	}
	if v.Type() != CoroutineType {
		return t.Iter(v)
	}
	if o.f.code.Source.Flags&(code.Coroutine|code.IterableCoroutine) == 0 {
		return Value{}, TypeError.Errorf("cannot 'yield from' a coroutine object in a non-coroutine generator")
	}
	return v, nil
}
