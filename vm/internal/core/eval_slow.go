package core

import (
	"strings"

	"github.com/pyc/pyc/vm/internal/lower"
)

// operands are an instruction, and the frame that it works on.
type operands struct {
	f *frame
	*lower.Instr
}

func (o operands) a() Value { return *o.f.regs.at(o.A) }
func (o operands) c() Value { return *o.f.regs.at(o.C) }

// b returns the ith of the operands that start at B.
func (o operands) b(i int) Value { return *o.f.regs.local(o.B.Index() + i) }

func (o operands) run(n int32) []Value   { return o.f.regs.run(o.B, int(n)) }
func (o operands) results(n int) []Value { return o.f.regs.run(o.A, n) }
func (o operands) name() *Str            { return o.f.code.names[o.X] }

// A slowOp runs an instruction that the eval loop has no case for. It has one of
// its two functions: value if the result is one register. If that result is
// absent, the thread goes on from where its top frame is.
type slowOp struct {
	value  func(t *Thread, o operands) (Value, error)
	effect func(t *Thread, o operands) error
}

var slowOps [lower.NumOps]slowOp

func init() {
	slowOps = [...]slowOp{
		lower.Trace:            {effect: (*Thread).traceInstruction},
		lower.Rotate:           {effect: rotate},
		lower.MakeCell:         {value: func(t *Thread, o operands) (Value, error) { return t.NewCell(o.b(0)), nil }},
		lower.DeleteDeref:      {effect: deleteDeref},
		lower.DeleteGlobal:     {effect: func(t *Thread, o operands) error { return t.deleteName(o.f.fn.scope.globals.Value(), o.name()) }},
		lower.DeleteName:       {effect: func(t *Thread, o operands) error { return t.deleteName(o.f.locals(), o.name()) }},
		lower.DeleteAttr:       {effect: func(t *Thread, o operands) error { return t.SetAttr(o.b(0), o.name(), Value{}) }},
		lower.DeleteItem:       {effect: func(t *Thread, o operands) error { return t.SetItem(o.b(0), o.b(1), Value{}) }},
		lower.LoadLocals:       {value: loadLocals},
		lower.LoadDictOrDeref:  {value: loadDictOrDeref},
		lower.LoadDictOrGlobal: {value: func(t *Thread, o operands) (Value, error) { return t.loadName(o.f, o.b(0), o.X) }},
		lower.LoadBuildClass:   {value: loadBuildClass},
		lower.LoadCommon:       {value: loadCommon},
		lower.LoadSuperAttr:    {effect: loadSuperAttr},
		lower.LoadSpecial:      {effect: loadSpecial},
		lower.SetupAnnotations: {effect: setUpAnnotations},
		lower.Pos:              {value: func(t *Thread, o operands) (Value, error) { return t.Pos(o.b(0)) }},
		lower.Invert:           {value: func(t *Thread, o operands) (Value, error) { return t.Invert(o.b(0)) }},
		lower.SetSlice:         {effect: setSlice},
		lower.BuildSlice:       {value: buildSlice},
		lower.BuildSet:         {value: func(t *Thread, o operands) (Value, error) { return t.Library.NewSet(t, o.run(o.X), false) }},
		lower.BuildDict:        {value: buildDict},
		lower.BuildKeyedDict:   {value: buildKeyedDict},
		lower.BuildString:      {value: buildString},
		lower.ListExtend:       {effect: listExtend},
		lower.ListToTuple:      {value: listToTuple},
		lower.SetUpdate:        {effect: setUpdate},
		lower.DictUpdate:       {effect: dictUpdate},
		lower.DictMerge:        {effect: dictMerge},
		lower.UnpackStar:       {effect: func(t *Thread, o operands) error { return t.unpack(o.b(0), o.results(int(o.X+1+o.Y)), int(o.X)) }},
		lower.Convert:          {value: convertValue},
		lower.Format:           {value: formatValue},
		lower.MakeFunction:     {value: makeFunction},
		lower.SetFunctionAttr:  {value: setFunctionAttr},
		lower.CallEx:           {value: callEx},
		lower.GetYieldFromIter: {value: getYieldFromIter},
		lower.GetAwaitable:     {value: getAwaitable},
		lower.GetAIter:         {value: getAIter},
		lower.GetANext:         {value: getANext},
		lower.EndAsyncFor:      {effect: endAsyncFor},
		lower.CleanupThrow:     {value: cleanUpThrow},
		lower.PushExcInfo:      {effect: pushExcInfo},
		lower.PopExcept:        {effect: popExcept},
		lower.Raise:            {effect: raise},
		lower.Reraise:          {effect: reraise},
		lower.MatchException:   {value: matchException},
		lower.MatchGroup:       {effect: matchGroup},
		lower.EnterWith:        {effect: enterWith},
		lower.ExitWith:         {value: exitWith},
		lower.ImportName:       {value: importName},
		lower.ImportFrom:       {value: importFrom},
		lower.ImportStar:       {effect: importStar},
		lower.PrintExpr:        {effect: printExpr},
		lower.GetLen:           {value: getLen},
		lower.MatchMapping:     {value: func(_ *Thread, o operands) (Value, error) { return Bool(o.b(0).has(MatchMapping)), nil }},
		lower.MatchSequence:    {value: func(_ *Thread, o operands) (Value, error) { return Bool(o.b(0).has(MatchSequence)), nil }},
		lower.MatchKeys:        {value: matchKeys},
		lower.MatchClass:       {value: matchClass},
		lower.CopyWithoutKeys:  {value: copyWithoutKeys},
		lower.SetTypeParams:    {value: func(t *Thread, o operands) (Value, error) { return o.b(0), t.SetAttr(o.b(0), nameTypeParams, o.b(1)) }},
		lower.Intrinsic:        {value: callIntrinsic},
	}
}

func rotate(_ *Thread, o operands) error {
	values := o.run(o.X)
	top := values[len(values)-1]
	copy(values[1:], values)
	values[0] = top
	return nil
}

func buildDict(t *Thread, o operands) (Value, error) {
	d := t.NewDictSized(int(o.X))
	if err := d.SetAll(t, o.run(2*o.X)); err != nil {
		return Value{}, err
	}
	return d.Value(), nil
}

func buildKeyedDict(t *Thread, o operands) (Value, error) {
	keys := o.b(int(o.X)).Tuple()
	if keys == nil || len(keys.Items) != int(o.X) {
		return Value{}, wrongOperand("tuple of keys")
	}
	d := t.NewDictSized(int(o.X))
	for i, value := range o.run(o.X) {
		if d.addUnlike(keys.Items[i], value) {
			continue
		}
		if err := d.Set(t, keys.Items[i], value); err != nil {
			return Value{}, err
		}
	}
	return d.Value(), nil
}

func buildString(t *Thread, o operands) (Value, error) {
	parts, size, length := o.run(o.X), 0, 0
	for _, part := range parts {
		s := part.Str()
		if s == nil {
			return Value{}, wrongOperand("str")
		}
		size, length = size+len(s.s), length+s.length
	}
	if err := t.Reserve(size, 1); err != nil {
		return Value{}, err
	}
	if size == length {
		joined, data := t.NewASCII(size)
		for _, part := range parts {
			data = data[copy(data, cast[Str](part.p).s):]
		}
		return joined.Value(), nil
	}
	var joined strings.Builder
	joined.Grow(size)
	for _, part := range parts {
		joined.WriteString(cast[Str](part.p).s)
	}
	return t.TextOfLength(joined.String(), length), nil
}

func listExtend(t *Thread, o operands) error {
	list, iterable := o.b(0).List(), o.c()
	switch {
	case list == nil:
		return wrongOperand("list")
	case !iterable.IsIterable():
		return TypeError.Errorf("Value after * must be an iterable, not %s", iterable.TypeName())
	}
	return list.Extend(t, iterable)
}

func listToTuple(t *Thread, o operands) (Value, error) {
	items, err := t.Collect(o.b(0))
	return t.TakeTuple(items), err
}

func setUpdate(t *Thread, o operands) error {
	_, err := t.CallMethod(o.b(0), t.Intern("update"), o.c())
	return err
}

func dictUpdate(t *Thread, o operands) error {
	d := o.b(0).Dict()
	if d == nil {
		return wrongOperand("dict")
	}
	err := d.Update(t, o.c())
	if Raised(err, AttributeError) {
		return TypeError.Errorf("'%s' object is not a mapping", o.c().TypeName())
	}
	return err
}

func convertValue(t *Thread, o operands) (Value, error) {
	convert := t.Str
	switch o.X {
	case 2:
		convert = t.Repr
	case 3:
		convert = t.ASCII
	}
	return TextResult(convert(o.b(0)))
}

func formatValue(t *Thread, o operands) (Value, error) {
	var spec *Str
	if o.X != 0 {
		spec = o.b(1).Str()
	}
	return TextResult(t.Format(o.b(0), spec))
}

func printExpr(t *Thread, o operands) error {
	hook := t.Sys.GetStr(t.Intern("displayhook"))
	if hook.Absent() {
		return RuntimeError.Errorf("lost sys.displayhook")
	}
	_, err := t.Call(hook, o.b(0))
	return err
}

func callIntrinsic(t *Thread, o operands) (Value, error) {
	name := lower.Intrinsics[o.X]
	if fn := t.Library.Intrinsics[name]; fn != nil {
		return fn(t, o.run(o.Y))
	}
	return Value{}, unavailable(name)
}

// wrongOperand is the error for a value that no compiler would give an instruction.
func wrongOperand(want string) error { return SystemError.Errorf("the bytecode needs a %s here", want) }
