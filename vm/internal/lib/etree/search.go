package etree

import (
	"iter"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

// isPlainTag reports whether a path only names children, and so needs no ElementPath.
func isPlainTag(path, namespaces core.Value) bool {
	text, ok := textOf(path)
	if !ok || !namespaces.IsNone() || strings.HasPrefix(text, "{}") || strings.HasPrefix(text, "{*}") {
		return false
	}
	inURI := false
	for i := range len(text) {
		switch text[i] {
		case '{', '}':
			inURI = text[i] == '{'
		case '/', '*', '[', '@', '.':
			if !inURI {
				return false
			}
		}
	}
	return true
}

// textOf returns what a str or bytes holds.
func textOf(v core.Value) (text string, ok bool) {
	if str := v.Str(); str != nil {
		return str.String(), true
	}
	if bytes := v.Bytes(); bytes != nil {
		return bytes.S, true
	}
	return "", false
}

func (e *element) hasTag(s *core.Script, tag core.Value) bool {
	if e.tag.IsStr() && tag.IsStr() {
		return e.tag.Str().String() == tag.Str().String()
	}
	return s.Equal(e.tag, tag)
}

// tagged gives the children that have a tag. Comparing tags can change the children.
func (e *element) tagged(s *core.Script, tag core.Value) iter.Seq[*element] {
	return func(yield func(*element) bool) {
		for i := 0; i < len(e.children.Items) && s.Going(); i++ {
			if child := core.As[element](e.children.Items[i]); child.hasTag(s, tag) && !yield(child) {
				return
			}
		}
	}
}

// followPath calls a function of ElementPath with the element and the arguments.
func (e *element) followPath(s *core.Script, function string, args []core.Value) core.Value {
	all := core.State[state](s.T)
	if !all.paths.Given() {
		all.paths = s.Check(s.T.Import("xml.etree.ElementPath"))
	}
	var room [4]core.Value
	return s.Method(all.paths, function, append(append(room[:0], e.Value()), args...)...)
}

func (e *element) find(s *core.Script, args []core.Value) core.Value {
	if !isPlainTag(args[0], args[1]) {
		return e.followPath(s, "find", args)
	}
	for child := range e.tagged(s, args[0]) {
		return child.Value()
	}
	return core.None
}

func (e *element) findText(s *core.Script, args []core.Value) core.Value {
	if !isPlainTag(args[0], args[2]) {
		return e.followPath(s, "findtext", args)
	}
	for child := range e.tagged(s, args[0]) {
		return orEmpty(s, child.text)
	}
	return args[1]
}

func (e *element) findAll(s *core.Script, args []core.Value) core.Value {
	if !isPlainTag(args[0], args[1]) {
		return e.followPath(s, "findall", args)
	}
	found := s.T.NewList(nil)
	for child := range e.tagged(s, args[0]) {
		found.Append(s.T, child.Value())
	}
	return found.Value()
}

func searchSpec() *core.Spec {
	return &core.Spec{Methods: []core.Def{
		method("find(self, /, path, namespaces=None)", "Return the first element that a path matches, or None.", (*element).find),
		method("findtext(self, /, path, default=None, namespaces=None)", "Return the text of the first match, or the default.", (*element).findText),
		method("findall(self, /, path, namespaces=None)", "List the elements that a path matches.", (*element).findAll),
		method("iterfind(self, /, path, namespaces=None)", "Iterate over the elements that a path matches.",
			func(e *element, s *core.Script, args []core.Value) core.Value {
				return e.followPath(s, "iterfind", args)
			}),
		method("iter(self, /, tag=None)", "Iterate over this element and all below it, or those that have a tag.", (*element).iterate),
		method("itertext(self, /)", "Iterate over the text inside this element.", (*element).iterateText),
	}}
}
