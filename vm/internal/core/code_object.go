package core

import (
	"math"
	"slices"
	"strconv"

	"github.com/pyc/pyc/code"
)

// codeFields are the attributes that define a code object, in the order of the
// constructor's parameters.
var codeFields = [...]string{
	"co_argcount", "co_posonlyargcount", "co_kwonlyargcount", "co_nlocals", "co_stacksize", "co_flags", "co_code",
	"co_consts", "co_names", "co_varnames", "co_filename", "co_name", "co_qualname", "co_firstlineno",
	"co_linetable", "co_exceptiontable", "co_freevars", "co_cellvars",
}

// The positions in codeFields.
const (
	coArgCount = iota
	coPosOnlyArgCount
	coKwOnlyArgCount
	coNLocals
	coStackSize
	coFlags
	coCode
	coConsts
	coNames
	coVarnames
	coFilename
	coName
	coQualname
	coFirstLine
	coLineTable
	coExceptionTable
	coFreevars
	coCellvars
)

func (t *Thread) codeField(c *Code, field int) (Value, error) {
	s := c.Source
	switch field {
	case coCode:
		return t.NewBytes(string(s.Bytecode)), nil
	case coConsts:
		consts, err := t.constantsOf(c)
		return t.TakeTuple(consts), err
	case coNames:
		return t.tupleOfNames(s.Names), nil
	case coVarnames:
		return t.tupleOfNames(s.Varnames()), nil
	case coFilename:
		return t.Text(s.Filename), nil
	case coName:
		return c.name.Value(), nil
	case coQualname:
		return c.qualname.Value(), nil
	case coFirstLine:
		return Int(s.FirstLine), nil
	case coLineTable:
		return t.NewBytes(string(s.LineTable)), nil
	case coExceptionTable:
		return t.NewBytes(string(s.ExceptionTable)), nil
	case coFreevars:
		return t.tupleOfNames(s.Freevars()), nil
	case coCellvars:
		return t.tupleOfNames(s.Cellvars()), nil
	case coNLocals:
		return Int(len(s.Varnames())), nil
	}
	return Int([...]int{s.ArgCount, s.PosOnlyArgCount, s.KwOnlyArgCount, coStackSize: s.StackSize, int(s.Flags)}[field]), nil
}

func (t *Thread) tupleOfNames(names []string) Value {
	tuple := t.MakeTuple(len(names))
	for i, name := range names {
		tuple.Items[i] = t.Intern(name).Value()
	}
	return tuple.Value()
}

func (t *Thread) allCodeFields(c *Code) ([]Value, error) {
	fields := make([]Value, len(codeFields))
	for i := range fields {
		var err error
		if fields[i], err = t.codeField(c, i); err != nil {
			return nil, err
		}
	}
	return fields, nil
}

// checkCodeFields checks the types that the signature cannot, and returns the lists of names.
func checkCodeFields(fields []Value) (names [len(codeFields)][]string, err error) {
	for i, v := range fields {
		want := ""
		switch i {
		case coFilename, coName, coQualname:
		case coCode, coLineTable, coExceptionTable:
			if v.Bytes() == nil {
				want = "bytes"
			}
		case coConsts, coNames, coVarnames, coFreevars, coCellvars:
			strs, ok := strsOf(v)
			switch {
			case v.Tuple() == nil:
				want = "tuple"
			case !ok && i != coConsts:
				return names, TypeError.Errorf("name tuples must contain only strings")
			}
			for _, s := range strs {
				names[i] = append(names[i], s.s)
			}
		default:
			if v.Int() < 0 {
				return names, ValueError.Errorf("%s must be a positive integer", codeFields[i])
			}
		}
		if want != "" {
			return names, TypeError.Errorf("argument '%s' must be %s, not %s", codeFields[i], want, v.TypeName())
		}
	}
	return names, nil
}

// newCode makes a code object like model, of which it needs only the target and the locals.
func (t *Thread) newCode(model *code.Code, fields []Value) (Value, error) {
	names, err := checkCodeFields(fields)
	if err != nil {
		return Value{}, err
	}
	var size int
	consts, err := t.toConsts(fields[coConsts], &size)
	if t.Charge(size); err != nil {
		return Value{}, err
	}
	s := &code.Code{
		Target: model.Target, Name: fields[coName].Str().s, Qualname: fields[coQualname].Str().s,
		Filename: fields[coFilename].Str().s, FirstLine: fields[coFirstLine].Int(), Flags: code.Flags(fields[coFlags].Int()),
		ArgCount: fields[coArgCount].Int(), PosOnlyArgCount: fields[coPosOnlyArgCount].Int(),
		KwOnlyArgCount: fields[coKwOnlyArgCount].Int(), StackSize: fields[coStackSize].Int(),
		Consts: consts, Names: names[coNames], Locals: model.Locals,
		Bytecode: []byte(fields[coCode].Bytes().S), LineTable: []byte(fields[coLineTable].Bytes().S),
		ExceptionTable: []byte(fields[coExceptionTable].Bytes().S),
	}
	if !slices.Equal(names[coVarnames], s.Varnames()) || !slices.Equal(names[coCellvars], s.Cellvars()) ||
		!slices.Equal(names[coFreevars], s.Freevars()) {
		s.Locals = layOutLocals(names[coVarnames], names[coCellvars], names[coFreevars], s.Target.HasLocalsPlus)
	}
	switch {
	case fields[coNLocals].Int() != len(names[coVarnames]):
		return Value{}, ValueError.Errorf("code: co_nlocals != len(co_varnames)")
	case max(s.ArgCount, s.KwOnlyArgCount, s.ParameterCount()) > len(names[coVarnames]):
		return Value{}, ValueError.Errorf("code: co_varnames is too small")
	case len(s.Bytecode)%code.UnitSize != 0:
		return Value{}, ValueError.Errorf("code: co_code is malformed")
	}
	t.Charge(len(s.LineTable) + len(s.ExceptionTable))
	c := t.LoadCode(s)
	c.consts = fields[coConsts].Tuple().Items
	return c.Value(), nil
}

func layOutLocals(varnames, cellvars, freevars []string, shareSlots bool) []code.Local {
	var locals []code.Local
	slots := map[string]int{}
	for i, name := range varnames {
		locals = append(locals, code.Local{Name: name, Kind: code.Fast})
		if _, isRepeated := slots[name]; !isRepeated {
			slots[name] = i
		}
	}
	for _, name := range cellvars {
		if i, ok := slots[name]; ok && shareSlots {
			locals[i].Kind |= code.Cell
		} else {
			locals = append(locals, code.Local{Name: name, Kind: code.Cell})
		}
	}
	for _, name := range freevars {
		locals = append(locals, code.Local{Name: name, Kind: code.Free})
	}
	return locals
}

func codeReplace(t *Thread, args []Value) (Value, error) {
	c := As[Code](args[0])
	fields, err := t.allCodeFields(c)
	if err != nil {
		return Value{}, err
	}
	for i := range fields {
		fields[i] = args[1+i].Or(fields[i])
	}
	return t.newCode(c.Source, fields)
}

// codeIdentity returns a tuple that is equal for equal code objects.
func (t *Thread) codeIdentity(v Value) (Value, error) {
	c := As[Code](v)
	fields, err := t.allCodeFields(c)
	if err != nil {
		return Value{}, err
	}
	fields[coFilename], fields[coQualname], fields[coStackSize] = None, None, None
	kinds, err := t.appendKinds(nil, c.consts)
	fields = append(fields, t.TakeBytes(kinds))
	return t.TakeTuple(fields), err
}

// appendKinds appends what tells equal constants apart: 1, 1.0 and True, or 0.0 and -0.0.
func (t *Thread) appendKinds(kinds []byte, consts []Value) ([]byte, error) {
	if err := t.Enter(""); err != nil {
		return nil, err
	}
	defer t.Leave()
	for _, v := range consts {
		size, err := len(kinds), error(nil)
		switch kinds = append(kinds, v.TypeName()...); {
		case v.IsFloat():
			kinds = strconv.AppendBool(kinds, math.Signbit(v.Float()))
		case v.Type() == ComplexType:
			c := As[Complex](v).C
			kinds = strconv.AppendBool(strconv.AppendBool(kinds, math.Signbit(real(c))), math.Signbit(imag(c)))
		case v.Type() == TupleType:
			kinds, err = t.appendKinds(kinds, v.Tuple().Items)
		case v.Type() == SliceType:
			kinds, err = t.appendKinds(kinds, []Value{v.Slice().Start, v.Slice().Stop, v.Slice().Step})
		case v.Type().builtin != nil && v.TypeName() == "frozenset":
			var items []Value
			if items, err = t.Collect(v); err == nil {
				kinds, err = t.appendKinds(kinds, items)
			}
		}
		if err == nil {
			err = t.ReserveGrowth(size, len(kinds)-size)
		}
		if err != nil {
			return nil, err
		}
	}
	return kinds, nil
}

func codeCompare(t *Thread, self, other Value, op CompareOp) (Value, error) {
	if other.Type() != CodeType || !op.IsEquality() {
		return NotImplemented, nil
	}
	a, err := t.codeIdentity(self)
	if err != nil {
		return Value{}, err
	}
	b, err := t.codeIdentity(other)
	if err != nil {
		return Value{}, err
	}
	return t.Compare(a, b, op)
}

func codeLines(t *Thread, args []Value) (Value, error) {
	list := t.NewList(nil)
	for _, r := range As[Code](args[0]).Source.Lines() {
		list.Append(t, t.NewTuple(Int(r.Start), Int(r.End), intOrNone(r.Line)))
	}
	return t.Iter(list.Value())
}

func codePositions(t *Thread, args []Value) (Value, error) {
	list := t.NewList(nil)
	for _, s := range As[Code](args[0]).Source.Positions() {
		list.Append(t, t.NewTuple(intOrNone(s.Line), intOrNone(s.EndLine), intOrNone(s.Col), intOrNone(s.EndCol)))
	}
	return t.Iter(list.Value())
}

func init() {
	const changes = "(self, *, co_argcount: int = ?, co_posonlyargcount: int = ?, co_kwonlyargcount: int = ?, " +
		"co_nlocals: int = ?, co_stacksize: int = ?, co_flags: int = ?, co_code=?, co_consts=?, co_names=?, " +
		"co_varnames=?, co_filename: str = ?, co_name: str = ?, co_qualname: str = ?, co_firstlineno: int = ?, " +
		"co_linetable=?, co_exceptiontable=?, co_freevars=?, co_cellvars=?)"
	getters := []Getter{
		{Name: "co_lnotab", Get: func(t *Thread, self Value) (Value, error) {
			return t.TakeBytes(As[Code](self).Source.Lnotab()), t.Warn(DeprecationWarning, "co_lnotab is deprecated, use co_lines instead.")
		}},
		{Name: "_co_code_adaptive", Get: func(t *Thread, self Value) (Value, error) { return t.codeField(As[Code](self), coCode) }},
	}
	for i, name := range codeFields {
		getters = append(getters, Getter{Name: name, Get: func(t *Thread, self Value) (Value, error) {
			return t.codeField(As[Code](self), i)
		}})
	}
	CodeType.Define(&Spec{
		Doc: "The compiled form of one scope.",
		Slots: Slots{
			Compare: codeCompare,
			Hash: func(_ *Thread, self Value) (int64, error) {
				s := As[Code](self).Source
				return HashString(s.Name) ^ HashString(frozen(s.Bytecode))<<8 ^ int64(uint32(s.FirstLine)), nil
			},
			Repr: func(t *Thread, self Value) (Value, error) {
				s := As[Code](self).Source
				return t.Sprintf(`<code object %s at %#x, file "%s", line %d>`, s.Name, self.ID(), s.Filename, s.FirstLine)
			},
		},
		Methods: []Def{
			{
				Sig: "__new__(cls, argcount: int, posonlyargcount: int, kwonlyargcount: int, nlocals: int, stacksize: int, " +
					"flags: int, codestring, constants, names, varnames, filename: str, name: str, qualname: str, " +
					"firstlineno: int, linetable, exceptiontable, freevars=(), cellvars=(), /)",
				Fn: func(t *Thread, args []Value) (Value, error) { return t.newCode(&code.Code{Target: t.Target}, args[1:]) },
			},
			{Sig: "replace" + changes, Fn: codeReplace},
			{Sig: "__replace__" + changes, Fn: codeReplace},
			{Sig: "co_lines(self)", Fn: codeLines},
			{Sig: "co_positions(self)", Fn: codePositions},
			{Sig: "_varname_from_oparg(self, oparg: int)", Fn: func(t *Thread, args []Value) (Value, error) {
				if locals := As[Code](args[0]).Source.Locals; uint(args[1].Int()) < uint(len(locals)) {
					return t.Text(locals[args[1].Int()].Name), nil
				}
				return Value{}, IndexError.Errorf("tuple index out of range")
			}},
		},
		Getters: getters,
	})
}
