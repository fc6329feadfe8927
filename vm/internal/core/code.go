package core

import (
	"math"
	"slices"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/vm/internal/lower"
)

// CodeType is the type of code objects.
var CodeType = Declare[Code]("code", ObjectType, WeakRefs)

// A Code is a code object as one interpreter has it: the compiler's, with its
// constants as values, its lowered programs and their inline caches.
type Code struct {
	Object
	Source *code.Code

	// What a call needs, once the code has been prepared.
	entry       cursor
	arity       int // the number of arguments that are simply the first locals, or -1
	locals      int
	registers   int
	room        int       // the same, in the units of a Reg
	roomToEnter int       // the same, or too much if a call is to make its generator without a frame
	start       cursor    // the MakeGenerator of such a call
	last        lower.Reg // the register after the stack, which is free between instructions
	parameters  parameters
	isOptimized bool  // its variables are in registers, not in a namespace
	resumesAs   *Type // the type of generator that a call returns, if it does

	consts    []Value
	globals   []globalCache // one for each name
	attrSites []*attrEntry
	callSites []callSite

	names, localNames []*Str
	name, qualname    *Str
	fast, plain       *lower.Program
	guarded           bool    // closing a generator of it may run code
	lines             []int32 // of each code unit, on demand
}

// LoadCode returns a code object for c. It is verified when it first runs.
func (t *Thread) LoadCode(c *code.Code) *Code {
	t.Charge(CodeType.size + 4*len(c.Bytecode))
	return &Code{
		Object: CodeType.Header(), Source: c, arity: -1, locals: len(c.Locals),
		name: t.Intern(c.Name), qualname: t.Intern(c.Qualname),
	}
}

// prepare makes the code ready to run.
func (t *Thread) prepare(c *Code) error {
	if err := t.reserve(int64(len(c.Source.Bytecode)) * 4 * loweredPerByte); err != nil { // with the lowerer's own
		return err
	}
	program, err := lower.Lower(c.Source, lower.Fast)
	if err != nil {
		return SystemError.Errorf("%s: %v", c.Source.Name, err)
	}
	if _, err := t.constantsOf(c); err != nil {
		return err
	}
	t.Prepared++
	c.names = make([]*Str, len(c.Source.Names))
	for i, name := range c.Source.Names {
		c.names[i] = t.Intern(name)
	}
	c.localNames = make([]*Str, c.locals)
	for i, local := range c.Source.Locals {
		c.localNames[i] = t.Intern(local.Name)
	}
	c.globals = make([]globalCache, len(c.names))
	c.attrSites = make([]*attrEntry, program.AttrSites)
	c.callSites = make([]callSite, program.CallSites)
	for _, in := range program.Instrs {
		if in.Op.HasAttrSite() {
			c.attrSites[in.Y] = t.newAttrSite(c.names[in.X], in.Op)
		}
	}
	c.guarded = slices.ContainsFunc(program.Handlers, func(h lower.Handler) bool {
		first := program.Instrs[h.Target].Op
		return first != lower.Reraise && first != lower.CleanupThrow
	})
	c.fast, c.entry, c.registers = program, cursorAt(program, 0), max(program.Registers, c.locals+clearedAtOnce-1)
	c.room, c.parameters, c.isOptimized = c.registers*stride, parametersOf(c.Source), c.Source.Flags&code.Optimized != 0
	c.last, c.resumesAs = lower.Reg(c.room-stride), generatorTypeFor(c.Source.Flags)
	if c.Source.ArgCount == c.Source.ParameterCount() && c.isOptimized {
		c.arity = c.Source.ArgCount
	}
	if c.start, c.roomToEnter = c.entry, c.room; c.entry.Op == lower.CopyFreeVars {
		c.start = c.entry.skip(1)
	}
	if c.start.Op == lower.MakeGenerator && c.start.A.Index() == c.locals {
		c.roomToEnter = math.MaxInt
	}
	return nil
}

func (t *Thread) constantsOf(c *Code) ([]Value, error) {
	if c.consts != nil {
		return c.consts, nil
	}
	consts, err := t.fromConsts(c.Source.Consts)
	c.consts = consts
	return consts, err
}

func (t *Thread) fromConsts(consts []code.Const) ([]Value, error) {
	if err := t.Enter(""); err != nil {
		return nil, err
	}
	defer t.Leave()
	if err := t.Steps(len(consts)); err != nil { // a file can share one tuple any number of times
		return nil, err
	}
	values := make([]Value, len(consts))
	for i, c := range consts {
		var err error
		if values[i], err = t.FromConst(c); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// FromConst returns a constant as a value.
func (t *Thread) FromConst(c code.Const) (Value, error) {
	switch c := c.(type) {
	case code.EllipsisType:
		return Ellipsis, nil
	case code.Bool:
		return Bool(bool(c)), nil
	case code.Int:
		return Int64(int64(c)), nil
	case code.BigInt:
		return t.NewInt(c.Int), nil
	case code.Float:
		return Float(float64(c)), nil
	case code.Complex:
		return t.NewComplex(complex128(c)), nil
	case code.Str:
		if len(c) <= maxCopiedStr {
			return t.Intern(string(c)).Value(), nil
		}
		return t.Text(string(c)), nil
	case code.Bytes:
		return t.NewBytes(string(c)), nil
	case code.Tuple:
		items, err := t.fromConsts(c)
		return t.TakeTuple(items), err
	case code.FrozenSet:
		items, err := t.fromConsts(c)
		if err != nil {
			return Value{}, err
		}
		return t.Library.NewSet(t, items, true)
	case code.Slice:
		parts, err := t.fromConsts([]code.Const{c.Start, c.Stop, c.Step})
		if err != nil {
			return Value{}, err
		}
		return t.NewSlice(parts[0], parts[1], parts[2]), nil
	case *code.Code:
		return t.LoadCode(c).Value(), nil
	}
	return None, nil
}

// ToConst is the inverse of FromConst. A value that no constant can hold, which
// code.replace allows, becomes Ellipsis: the Code keeps the value itself.
func (t *Thread) ToConst(v Value) (code.Const, error) { return t.toConst(v, new(int)) }

// toConst adds the memory that it takes to size, since it copies a shared tuple each time.
func (t *Thread) toConst(v Value, size *int) (code.Const, error) {
	switch typ := v.Type(); {
	case v.IsNone():
		return code.None, nil
	case v.IsBool():
		return code.Bool(v.Bool()), nil
	case typ == IntType:
		return code.NewInt(v.BigInt()), nil
	case v.IsFloat():
		return code.Float(v.Float()), nil
	case typ == ComplexType:
		return code.Complex(As[Complex](v).C), nil
	case typ == StrType:
		return code.Str(v.Str().s), nil
	case typ == BytesType:
		return code.Bytes(v.Bytes().S), nil
	case typ == CodeType:
		return As[Code](v).Source, nil
	case typ == SliceType:
		parts, err := t.toConsts(t.NewTuple(v.Slice().Start, v.Slice().Stop, v.Slice().Step), size)
		if err != nil {
			return nil, err
		}
		return code.Slice{Start: parts[0], Stop: parts[1], Step: parts[2]}, nil
	case typ == TupleType:
		items, err := t.toConsts(v, size)
		return code.Tuple(items), err
	case typ.builtin != nil && typ.Name == "frozenset":
		items, err := t.toConsts(v, size)
		return code.FrozenSet(items), err
	}
	return code.Ellipsis, nil
}

func (t *Thread) toConsts(iterable Value, size *int) (consts []code.Const, err error) {
	if err := t.Enter(""); err != nil {
		return nil, err
	}
	defer t.Leave()
	err = t.ForEach(iterable, func(item Value) error {
		const constSize = 48
		if err := t.ReserveGrowth(*size, constSize); err != nil {
			return err
		}
		*size += constSize
		c, err := t.toConst(item, size)
		consts = append(consts, c)
		return err
	})
	return consts, err
}

// lineAt returns the line of the instruction at an offset, or -1.
func (c *Code) lineAt(offset int) int {
	if offset < 0 {
		return c.Source.FirstLine
	}
	if c.lines == nil {
		for _, span := range c.Source.Positions() {
			c.lines = append(c.lines, max(span.Line, -1))
		}
	}
	if offset/code.UnitSize >= len(c.lines) {
		return -1
	}
	return int(c.lines[offset/code.UnitSize])
}

// intOrNone returns None for a line or a column that is unknown.
func intOrNone[N int | int32](n N) Value {
	if n < 0 {
		return None
	}
	return Int(int(n))
}
