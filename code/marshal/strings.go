package marshal

import (
	"strings"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/internal/text"
)

// One text can be up to two shared objects in a file: the interned one that
// names use, and the one that constants use. They are the same object if the
// text looks like an ASCII name or the interpreter keeps only one copy of it.

// name returns the interned object for text.
func (w *Writer) name(text string) *Object {
	hash := hashOf(text)
	slot := w.values.find(hash, func(o *Object) bool { return o.isName(text) })
	o := *slot
	if o == nil {
		o = w.values.put(slot, w.alloc(Str, hash))
		o.Text = text
	}
	o.Interned, o.Flagged = true, true
	return o
}

func hashOf(s string) uint64 { return text.Hash(s) }

func (o *Object) isName(text string) bool {
	return o.Kind == Str && o.Text == text && (o.Interned || isCharacterOrEmpty(text))
}

func (w *Writer) names(texts []string) []*Object {
	items := w.items.Make(len(texts))
	for i, text := range texts {
		items[i] = w.name(text)
	}
	return items
}

// str returns the object for a constant.
func (w *Writer) str(text string) *Object {
	if looksLikeName(text) {
		return w.name(text)
	}
	if o := w.unusualStr(text); o != nil {
		return o
	}
	single := isCharacterOrEmpty(text)
	if single && w.target.InternsCharacters || text == "*" && w.target.InternsStar {
		return w.name(text)
	}
	o, _ := w.plainStr(text)
	o.Flagged = o.Flagged || single
	return o
}

// unusualStr returns the object for a constant whose first use in the module
// was not as a literal, and nil for any other.
func (w *Writer) unusualStr(text string) *Object {
	o, origin := w.unusual[text], w.origins[text]
	switch {
	case o != nil || origin == code.FromLiteral:
		return o
	case origin == code.FromIdentifier && isCharacterOrEmpty(text):
		return w.name(text)
	case *w.findConstant(hashOf(text), text) != nil:
		return nil
	case origin == code.FromIdentifier:
		o = w.name(text)
	default:
		o = w.freshStr(text)
	}
	w.unusual[text] = o
	return o
}

func (w *Writer) hasName(text string) bool {
	return *w.values.find(hashOf(text), func(o *Object) bool { return o.isName(text) }) != nil
}

func (w *Writer) findConstant(hash uint64, text string) **Object {
	return w.values.find(hash, func(o *Object) bool {
		return o.Kind == Str && o.Text == text && (o.constant || isCharacterOrEmpty(text))
	})
}

// plainStr returns the object for a constant that is not interned for its
// text, and whether this is its first use.
func (w *Writer) plainStr(text string) (o *Object, first bool) {
	hash := hashOf(text)
	slot := w.findConstant(hash, text)
	if *slot != nil {
		return *slot, false
	}
	o = w.alloc(Str, hash)
	o.Text, o.constant = text, true
	return w.values.put(slot, o), true
}

// freshStr returns an object that nothing else uses.
func (w *Writer) freshStr(text string) *Object {
	o := w.alloc(Str, hashOf(text))
	o.Text = text
	return o
}

// static returns an object that the interpreter holds, but has not interned.
func (w *Writer) static(text string) *Object {
	o := w.statics[text]
	if o == nil {
		o = w.freshStr(text)
		o.Flagged, w.statics[text] = true, o
	}
	return o
}

func (w *Writer) filename(text string) *Object {
	switch {
	case w.lastFilename != nil && w.lastFilename.Text == text:
	case w.target.InternsCodeNames:
		w.lastFilename = w.name(text)
	default:
		w.lastFilename = w.static(text)
	}
	return w.lastFilename
}

func (w *Writer) codeName(text string) *Object {
	switch {
	case w.target.InternsCodeNames || !strings.HasPrefix(text, "<"):
		return w.name(text)
	case strings.HasPrefix(text, "<generic parameters of "):
		return w.freshStr(text)
	case w.target.InternsScopeNames:
		return w.name(text)
	default:
		return w.static(text)
	}
}

func (w *Writer) qualname(c *code.Code, name *Object) *Object {
	switch {
	case c.Qualname == c.Name:
		return name
	case w.target.InternsCodeNames:
		return w.name(c.Qualname)
	default:
		return w.freshStr(c.Qualname)
	}
}

// classQualname returns co_qualname if c is the body of a nested class, and
// otherwise nil. Such a body loads that very object as a constant, to store in
// __qualname__, unless an equal constant came earlier in the module.
func (w *Writer) classQualname(c *code.Code) *Object {
	if c.Flags&code.Optimized != 0 || len(c.Consts) == 0 || looksLikeName(c.Qualname) {
		return nil
	}
	if first, _ := c.Consts[0].(code.Str); string(first) != c.Qualname {
		return nil
	}
	if c.Qualname == c.Name {
		w.name(c.Name).constant = true
		return nil
	}
	if w.target.InternsCodeNames && w.hasName(c.Qualname) {
		return nil
	}
	o, first := w.plainStr(c.Qualname)
	if !first {
		return nil
	}
	if w.target.InternsCodeNames {
		o.Interned, o.Flagged = true, true
	}
	return o
}

// looksLikeName reports whether text matches [A-Za-z0-9_]*.
func looksLikeName(text string) bool {
	for i := range len(text) {
		if !inNames[text[i]] {
			return false
		}
	}
	return true
}

var inNames = func() (table [256]bool) {
	for _, c := range "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_" {
		table[c] = true
	}
	return table
}()

// isCharacterOrEmpty reports whether text is at most one Latin-1 character.
func isCharacterOrEmpty(text string) bool {
	return len(text) <= 1 || len(text) == 2 && text[0]&^1 == 0xc2
}
