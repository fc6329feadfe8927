// Package pyast is the _ast module, on which CPython's ast stands, and the part
// of compile() that takes or gives a tree. Its classes are made from the schema
// of package ast: those of the default target, and any that the run's target adds.
package pyast

import (
	"cmp"
	"strings"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/vm/internal/core"
)

// Module defines the _ast module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{Name: "_ast", Setup: defineNode, Types: []*core.Type{nodeType}, Init: func(t *core.Thread, m *core.Module) error {
		known, err := classesOf(t)
		if err != nil {
			return err
		}
		for _, class := range known.all {
			m.Set(t, class.ShortName(), class.Value())
		}
		m.SetAll(t, map[string]core.Value{
			"PyCF_ONLY_AST": core.Int(core.OnlyAST), "PyCF_TYPE_COMMENTS": core.Int(core.TypeComments),
			"PyCF_ALLOW_TOP_LEVEL_AWAIT": core.Int(core.TopLevelAwait), "PyCF_OPTIMIZED_AST": core.Int(core.OptimizedAST),
		})
		return nil
	}}
}

// classes holds one interpreter's node classes, which Python code may change.
type classes struct {
	all    []*core.Type
	byName map[string]*core.Type
	enums  map[ast.Enum]core.Value // the one instance of each that trees share
}

func classesOf(t *core.Thread) (*classes, error) {
	known := core.State[classes](t)
	if known.all != nil {
		return known, nil
	}
	root := t.Library.Module("_ast").Shared("AST").AsType() // compile comes here without an import
	b := classBuilder{Script: t.Script(), classes: classes{byName: map[string]*core.Type{"AST": root}, enums: map[ast.Enum]core.Value{}}}
	if b.build(); b.Err != nil {
		return nil, b.Err
	}
	*known = b.classes
	return known, nil
}

// shownClasses returns the classes that Python code sees.
func shownClasses(t *core.Thread) []*ast.Class {
	var shown []*ast.Class
	for _, class := range ast.Classes() {
		if t.Target.TemplateStrings || class.Name != "TemplateStr" && class.Name != "Interpolation" {
			shown = append(shown, class)
		}
	}
	return shown
}

// shows reports whether Python code sees a field.
func shows(t *core.Thread, field *ast.Field) bool {
	return field.ExistsIn(target.Default()) || field.ExistsIn(t.Target)
}

// isOptional reports whether a field that is not a list may be None.
func isOptional(t *core.Thread, class *ast.Class, field *ast.Field) bool {
	return field.Optional && !field.List && (class.Name != "DictComp" || t.Target.ComprehensionsCanUnpack)
}

// endIsOptional reports whether a node of a class may leave out where it ends.
func endIsOptional(class *ast.Class) bool {
	return class.Base != "pattern" && class.Base != "type_param"
}

var positionNames = []string{"lineno", "col_offset", "end_lineno", "end_col_offset"}

type classBuilder struct {
	*core.Script
	classes
	alternatives map[string][]string // the signatures of each abstract class's subclasses
}

func (b *classBuilder) build() {
	b.alternatives = map[string][]string{}
	shown := shownClasses(b.T)
	for _, class := range shown {
		if class.Base != "AST" && b.byName[class.Base] == nil {
			b.addPosition(b.add(class.Base, "AST", nil), class)
		}
		b.addNode(class)
	}
	for _, enum := range ast.Enums() {
		if b.byName[enum.Base()] == nil {
			b.add(enum.Base(), "AST", nil)
		}
		class := b.add(enum.String(), enum.Base(), nil)
		b.describe(class, enum.Base(), enum.String(), b.T.NewDict())
		b.enums[enum] = b.Call(class)
	}
	for _, class := range shown {
		b.describeNode(class)
	}
	for _, class := range b.all {
		if name := class.ShortName(); b.alternatives[name] != nil {
			separator := "\n" + strings.Repeat(" ", len(name)) + " | "
			if !strings.Contains(b.alternatives[name][0], "(") {
				separator = " | "
			}
			b.SetAttr(class.Value(), "__doc__", b.T.Text(name+" = "+strings.Join(b.alternatives[name], separator)))
		}
	}
}

func (b *classBuilder) tuple(names []string) core.Value {
	items := make([]core.Value, len(names))
	for i, name := range names {
		items[i] = b.T.Intern(name).Value()
	}
	return b.T.TakeTuple(items)
}

func (b *classBuilder) add(name, base string, fields []string) core.Value {
	if b.Err != nil {
		return core.None
	}
	attrs := b.T.NewDict()
	attrs.SetStr(nameFields.Str(), b.tuple(fields))
	attrs.SetStr(b.T.Intern("__match_args__"), b.tuple(fields))
	class, err := b.T.NewClass(name, "ast", []*core.Type{b.byName[base]}, attrs)
	if b.Fail(err); err != nil {
		return core.None
	}
	b.all, b.byName[name] = append(b.all, class), class
	return class.Value()
}

func (b *classBuilder) addNode(class *ast.Class) {
	var names []string
	for i := range class.Fields {
		if shows(b.T, &class.Fields[i]) {
			names = append(names, class.Fields[i].Name)
		}
	}
	if made := b.add(class.Name, class.Base, names); class.Base == "AST" {
		b.addPosition(made, class)
	}
}

// addPosition gives made the attributes that nodes like class have.
func (b *classBuilder) addPosition(made core.Value, class *ast.Class) {
	if !class.Positioned {
		return
	}
	b.SetAttr(made, "_attributes", b.tuple(positionNames))
	if endIsOptional(class) {
		b.SetAttr(made, "end_lineno", core.None)
		b.SetAttr(made, "end_col_offset", core.None)
	}
}

// describeNode gives a class its field types, its defaults and its doc string.
func (b *classBuilder) describeNode(class *ast.Class) {
	if b.Err != nil {
		return
	}
	made, types := b.byName[class.Name].Value(), b.T.NewDict()
	builtin := map[string]*core.Type{"identifier": core.StrType, "string": core.StrType, "int": core.IntType, "constant": core.ObjectType}
	var parameters []string
	for i := range class.Fields {
		field := &class.Fields[i]
		if !shows(b.T, field) {
			continue
		}
		typ, mark := cmp.Or(builtin[field.Type], b.byName[field.Type]).Value(), ""
		switch {
		case field.List:
			typ, mark = b.Item(core.ListType.Value(), typ), "*"
		case isOptional(b.T, class, field):
			typ, mark = b.Binary(core.Or, typ, core.None), "?"
			b.SetAttr(made, field.Name, core.None)
		}
		types.SetStr(b.T.Intern(field.Name), typ)
		parameters = append(parameters, field.Type+mark+" "+field.Name)
	}
	signature := class.Name
	if parameters != nil {
		signature += "(" + strings.Join(parameters, ", ") + ")"
	}
	b.describe(made, class.Base, signature, types)
}

func (b *classBuilder) describe(class core.Value, base, signature string, types *core.Dict) {
	b.SetAttr(class, "__doc__", b.T.Text(signature))
	b.SetAttr(class, "_field_types", types.Value())
	b.SetAttr(class, "__annotations__", types.Value())
	b.alternatives[base] = append(b.alternatives[base], signature)
}
