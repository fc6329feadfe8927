package dataclasses

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

// signatureOf returns the parameters of an __init__ after self, as the inspect
// module shows them. Importing that would cost more than all the rest.
func signatureOf(c *outline.Call, function core.Value) string {
	if function.Type() != core.FunctionType {
		if function == core.ObjectType.Lookup(c.T.Intern("__init__")) {
			return "()"
		}
		return ""
	}
	body, annotations := c.Attr(function, "__code__"), c.Attr(function, "__annotations__")
	count := func(name string) int { return c.Int(c.Attr(body, name)) }
	names, flags, positional := c.Collect(c.Attr(body, "co_varnames")), code.Flags(count("co_flags")), count("co_argcount")
	var defaults []core.Value
	if tuple := c.Attr(function, "__defaults__").Tuple(); tuple != nil {
		defaults = tuple.Items
	}
	var texts []string
	add := func(prefix string, fallback core.Value) {
		if len(names) == 0 {
			return
		}
		text, equals := prefix+c.Text(names[0]), "="
		if annotation := c.Find(annotations, names[0]); !annotation.Absent() {
			text, equals = text+": "+annotationText(c, annotation), " = "
		}
		if !fallback.Absent() {
			text += equals + c.Repr(fallback)
		}
		texts, names = append(texts, text), names[1:]
	}
	for i := range positional {
		var fallback core.Value
		if j := i - positional + len(defaults); j >= 0 {
			fallback = defaults[j]
		}
		if add("", fallback); i > 0 && i+1 == count("co_posonlyargcount") {
			texts = append(texts, "/")
		}
	}
	star, keywordDefaults := len(texts), c.Attr(function, "__kwdefaults__").Dict()
	for _, name := range names[:min(count("co_kwonlyargcount"), len(names))] {
		var fallback core.Value
		if keywordDefaults != nil {
			fallback = c.Find(keywordDefaults.Value(), name)
		}
		add("", fallback)
	}
	if last := len(texts); flags&code.VarArgs != 0 && len(names) > 0 {
		add("*", core.Value{})
		texts = slices.Insert(texts[:last], star, texts[last])
	} else if last > star {
		texts = slices.Insert(texts, star, "*")
	}
	if flags&code.VarKeywords != 0 {
		add("**", core.Value{})
	}
	return "(" + strings.Join(texts[min(positional, 1, len(texts)):], ", ") + ")"
}

func annotationText(c *outline.Call, annotation core.Value) string {
	if c.Text(c.LookupAttr(annotation, "__module__").Or(core.None)) == "typing" {
		return strings.ReplaceAll(c.Repr(annotation), "typing.", "")
	}
	if cls := annotation.AsType(); cls != nil {
		return cls.FullName()
	}
	return c.Repr(annotation)
}
