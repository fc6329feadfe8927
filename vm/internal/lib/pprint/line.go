package pprint

import (
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

// A line is an object that is being put on one line.
type line struct {
	*call
	printer, context, maxLevels core.Value
	isOverridden                bool // so each item must go through the printer's format
	groupsDigits                bool

	text                strings.Builder
	readable, recursive bool
}

func newLine(c *call, printer, context, maxLevels core.Value) line {
	return line{
		call: c, printer: printer, context: context, maxLevels: maxLevels,
		groupsDigits: c.Truth(c.Attr(printer, "_underscore_numbers")), readable: true,
	}
}

func safeRepr(c *call, args []core.Value) core.Value {
	l := newLine(c, args[0], args[2], args[3])
	if _, hasItems := bracketsOf(c, args[1]); hasItems {
		l.isOverridden = isOverridden(c, l.printer)
	}
	l.object(args[1], c.Int(args[4]))
	return c.T.NewTuple(c.Str(l.text.String()), core.Bool(l.readable), core.Bool(l.recursive))
}

// noteRepr returns an object on one line, and notes in the printer what format found.
func noteRepr(c *call, args []core.Value) core.Value {
	printer := args[0]
	found := c.Unpack(c.Method(printer, "format", args[1], c.Method(args[2], "copy"), c.Attr(printer, "_depth"), args[3]), 3)
	note(c, printer, c.Truth(found[1]), c.Truth(found[2]))
	return found[0]
}

func note(c *call, printer core.Value, readable, recursive bool) {
	if !readable {
		c.SetAttr(printer, "_readable", core.False)
	}
	if recursive {
		c.SetAttr(printer, "_recursive", core.True)
	}
}

// looksLike reports whether v is an instance of a built-in type, and has that type's repr.
func looksLike(c *call, v core.Value, typ *core.Type) bool {
	return v.Type() == typ || v.Is(typ) && v.Type().Inherits(typ, c.T.Intern("__repr__"))
}

// bracketsOf returns the brackets of a container whose items a line shows one by one.
func bracketsOf(c *call, v core.Value) (brackets string, ok bool) {
	switch {
	case v.IsStr() || isNumber(v):
	case looksLike(c, v, core.DictType):
		return "{}", true
	case looksLike(c, v, core.ListType):
		return "[]", true
	case looksLike(c, v, core.TupleType):
		return "()", true
	}
	return "", false
}

func idOf(c *call, v core.Value) core.Value { return c.T.NewUint(v.ID()) }

func (l *line) write(text string) {
	if l.Fail(l.T.ReserveGrowth(l.text.Len(), len(text))); l.OK() {
		l.text.WriteString(text)
	}
}

func (l *line) object(v core.Value, level int) {
	if brackets, ok := bracketsOf(l.call, v); ok {
		l.container(v, brackets, level)
	} else if l.groupsDigits && looksLike(l.call, v, core.IntType) {
		l.write(l.Text(l.Run("format", v, l.Str("_d"))))
	} else {
		text := l.Repr(v)
		l.readable = l.readable && text != "" && text[0] != '<'
		l.write(text)
	}
}

func (l *line) container(v core.Value, brackets string, level int) {
	opening, closing, id := brackets[:1], brackets[1:], idOf(l.call, v)
	if brackets == "()" && l.Len(v) == 1 {
		closing = ",)"
	}
	switch {
	case !l.Truth(v):
		l.write(brackets)
	case l.Truth(l.maxLevels) && l.Test(core.Int(level), core.Ge, l.maxLevels):
		l.write(opening + "..." + closing)
		l.readable, l.recursive = false, l.recursive || l.Contains(l.context, id)
	case l.Contains(l.context, id):
		l.write(l.Text(l.Run("_recursion", v)))
		l.readable, l.recursive = false, true
	case l.Enter(" while getting the repr of an object"):
		defer l.T.Leave()
		l.SetItem(l.context, id, core.Int(1))
		if before := opening; brackets == "{}" {
			for key, value := range l.Pairs(entriesOf(l.call, l.printer, v)) {
				l.item(before, key, level+1)
				l.item(": ", value, level+1)
				before = ", "
			}
		} else {
			for item := range l.Each(v) {
				l.item(before, item, level+1)
				before = ", "
			}
		}
		l.write(closing)
		l.DelItem(l.context, id)
	}
}

func (l *line) item(before string, v core.Value, level int) {
	if l.write(before); !l.isOverridden {
		l.object(v, level)
		return
	}
	found := l.Unpack(l.Method(l.printer, "format", v, l.context, l.maxLevels, core.Int(level)), 3)
	l.write(l.Text(found[0]))
	l.readable, l.recursive = l.readable && l.Truth(found[1]), l.recursive || l.Truth(found[2])
}
