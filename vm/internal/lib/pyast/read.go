package pyast

import (
	"math"
	"reflect"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/sets"
)

// rootClasses holds the class of tree that each mode takes.
var rootClasses = [...]string{parser.Exec: "Module", parser.Eval: "Expression", parser.Single: "Interactive", parser.FuncType: "FunctionType"}

// A treeReader turns Python objects into a tree.
type treeReader struct {
	*core.Script
	*classes
	names ast.Names
	// kinds holds the classes that each type of field can hold.
	kinds map[string][]*ast.Class
	depth int
}

// readTree returns the valid tree that root stands for.
func readTree(t *core.Thread, known *classes, root core.Value, mode parser.Mode) (*ast.File, error) {
	if want := rootClasses[mode]; !root.Is(known.byName[want]) {
		return nil, core.TypeError.Errorf("expected %s node, got %s", want, root.Type().ShortName())
	}
	r := &treeReader{Script: t.Script(), classes: known, kinds: map[string][]*ast.Class{}}
	for _, class := range shownClasses(t) {
		r.kinds[kindOf(class)] = append(r.kinds[kindOf(class)], class)
	}
	tree := r.node(root, "mod")
	if r.Err != nil {
		return nil, r.Err
	}
	return &ast.File{Root: tree.(ast.Mod), Names: &r.names}, ast.Validate(tree.(ast.Mod), t.Target)
}

// kindOf returns the type of the fields that can hold a class.
func kindOf(class *ast.Class) string {
	if class.Base == "AST" {
		return class.Name
	}
	return class.Base
}

// classOf finds the class of v among those of a kind. Where there is no choice,
// any object with the right attributes will do.
func (r *treeReader) classOf(v core.Value, kind string) *ast.Class {
	for _, class := range r.kinds[kind] {
		if class.Base == "AST" || v.Is(r.byName[class.Name]) {
			return class
		}
	}
	r.Raise(core.TypeError, "expected some sort of %s, but got %s", kind, v)
	return nil
}

// node returns nil after an error.
func (r *treeReader) node(v core.Value, kind string) ast.Node {
	r.depth++
	defer func() { r.depth-- }()
	if r.depth > parser.MaxDepth { // a tree can hold itself
		r.Raise(core.RecursionError, "maximum recursion depth exceeded while traversing '%s' node", kind)
	}
	r.Fail(r.T.Step())
	r.T.Charge(nodeSize)
	var span source.Span
	if like := r.kinds[kind][0]; like.Positioned {
		span = r.position(v, like)
	}
	class := r.classOf(v, kind)
	if r.Err != nil {
		return nil
	}
	n := class.New()
	if class.Positioned {
		ast.SetPos(n, span)
	}
	for i := range class.Fields {
		if field := &class.Fields[i]; shows(r.T, field) {
			r.field(ast.Slot(n, i), r.LookupAttr(v, field.Name), class, field)
		}
	}
	if r.Err != nil {
		return nil
	}
	return n
}

// nodeSize is about what a node takes, with what is compiled from it.
const nodeSize = 128

func (r *treeReader) position(v core.Value, class *ast.Class) source.Span {
	var at [4]int32
	for i, name := range positionNames {
		switch value := r.LookupAttr(v, name); {
		case i >= 2 && endIsOptional(class) && (value.Absent() || value.IsNone()):
			at[i] = at[i-2]
		case value.Absent():
			r.Raise(core.TypeError, "required field \"%s\" missing from %s", name, kindOf(class))
		default:
			at[i] = int32(r.integer(value))
		}
	}
	return source.Span{Line: at[0], Col: at[1], EndLine: at[2], EndCol: at[3]}
}

func (r *treeReader) integer(v core.Value) int {
	n, ok := v.AsInt()
	switch {
	case !ok:
		r.Raise(core.ValueError, "invalid integer value: %s", v)
	case !n.IsSmallInt() || n.Int64() < math.MinInt32 || n.Int64() > math.MaxInt32:
		r.Raise(core.OverflowError, "Python int too large to convert to C int")
	default:
		return n.Int()
	}
	return 0
}

// field sets slot from v, which is absent if the object lacks the attribute.
func (r *treeReader) field(slot reflect.Value, v core.Value, class *ast.Class, field *ast.Field) {
	optional := isOptional(r.T, class, field)
	switch {
	case r.Err != nil, v.Absent() && (optional || field.List), v.IsNone() && optional:
	case v.Absent():
		r.Raise(core.TypeError, "required field \"%s\" missing from %s", field.Name, class.Name)
	case !field.List:
		r.item(slot, v, field.Type)
	case v.List() == nil:
		r.Raise(core.TypeError, "%s field \"%s\" must be a list, not a %s", class.Name, field.Name, v.Type().ShortName())
	default:
		items := r.Collect(v) // a copy, since reading an item can run Python code
		slot.Set(reflect.MakeSlice(slot.Type(), len(items), len(items)))
		for i, item := range items {
			r.item(slot.Index(i), item, field.Type)
		}
	}
}

// item sets slot from v. It leaves a None for [ast.Validate] to judge.
func (r *treeReader) item(slot reflect.Value, v core.Value, kind string) {
	var value any
	switch {
	case r.Err != nil:
	case kind == "constant":
		value = r.constant(v)
	case kind == "int" && slot.Kind() == reflect.Bool:
		value = r.integer(v) != 0
	case kind == "int":
		value = r.integer(v)
	case slot.Kind() == reflect.Uint8:
		value = r.enum(v, kind)
	case v.IsNone() && slot.Kind() != reflect.String:
	case r.kinds[kind] != nil:
		value = r.node(v, kind)
	case v.Str() == nil:
		r.Raise(core.TypeError, "AST %s must be of type str", kind)
	case kind == "identifier":
		value = r.names.Intern(v.Str().String())
	case slot.Kind() == reflect.Pointer:
		value = new(v.Str().String())
	default:
		value = v.Str().String()
	}
	if r.Err == nil && value != nil {
		slot.Set(reflect.ValueOf(value))
	}
}

var enums = core.Lazy[[]ast.Enum]{Make: ast.Enums}

func (r *treeReader) enum(v core.Value, kind string) ast.Enum {
	for _, enum := range enums.Get() {
		if enum.Base() == kind && v.Is(r.byName[enum.String()]) {
			return enum
		}
	}
	r.Raise(core.TypeError, "expected some sort of %s, but got %s", kind, v)
	return nil
}

// constant accepts the exact types that a literal can have or be folded to.
func (r *treeReader) constant(v core.Value) code.Const {
	r.checkConstant(v)
	if r.Err != nil {
		return nil
	}
	c, err := r.T.ToConst(v)
	r.Fail(err)
	return c
}

func (r *treeReader) checkConstant(v core.Value) {
	switch typ := v.Type(); {
	case v.IsNone(), v.IsBool(), v == core.Ellipsis:
	case typ == core.IntType, typ == core.FloatType, typ == core.ComplexType, typ == core.StrType, typ == core.BytesType:
	case typ == core.TupleType, typ == sets.FrozenType:
		if r.Enter(" during compilation") {
			r.ForEach(v, r.checkConstant)
			r.T.Leave()
		}
	default:
		r.Raise(core.TypeError, "got an invalid type in Constant: %s", typ.ShortName())
	}
}
