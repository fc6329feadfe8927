package pyos

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

// A pure is a PurePath. The object itself holds only its text, since to split that is cheap.
type pure struct {
	*syntax
	drive, root string
	rest        string // names with one separator between each two, and none of them "."
}

func (s *syntax) parse(text string) pure {
	p := pure{syntax: s}
	p.drive, p.root, p.rest = s.splitRoot(s.native(text))
	if p.root == "" && strings.HasPrefix(p.drive, s.sep) && !strings.HasSuffix(p.drive, s.sep) {
		// A share has a root, even if that is not written.
		parts := strings.Split(p.drive, s.sep)
		if len(parts) == 4 && !slices.Contains([]string{"", "?", "."}, parts[2]) || len(parts) == 6 {
			p.root = s.sep
		}
	}
	if !s.isTidy(p.rest) {
		p.rest = strings.Join(s.names(p.rest), s.sep)
	}
	return p
}

// isTidy reports whether no name between separators is empty or ".".
func (s *syntax) isTidy(names string) bool {
	start := 0
	for i := 0; i <= len(names); i++ {
		if i == len(names) || names[i] == s.sep[0] {
			if i == start || names[start:i] == "." {
				return false
			}
			start = i + 1
		}
	}
	return true
}

// text is "" for the empty path.
func (p pure) text() string {
	if drive, _, _ := p.splitRoot(p.rest); drive != "" && p.drive+p.root == "" {
		return "." + p.sep + p.rest // so that its first name is not read as a drive
	}
	return p.drive + p.root + p.rest
}

func (p pure) String() string { return cmp.Or(p.text(), ".") }

func (p pure) tail() []string { return p.names(p.rest) }

func (p pure) appendParts(parts []string) []string {
	if anchor := p.drive + p.root; anchor != "" {
		parts = append(parts, anchor)
	}
	for start, i := 0, 0; p.rest != "" && i <= len(p.rest); i++ {
		if i == len(p.rest) || p.rest[i] == p.sep[0] {
			parts, start = append(parts, p.rest[start:i]), i+1
		}
	}
	return parts
}

func (p pure) name() string { return p.rest[strings.LastIndexByte(p.rest, p.sep[0])+1:] }

func (p pure) suffix() string {
	name := p.name()
	if dot := strings.LastIndexByte(name, '.'); dot > 0 && dot < len(name)-1 {
		return name[dot:]
	}
	return ""
}

func (p pure) stem() string { return strings.TrimSuffix(p.name(), p.suffix()) }

func (p pure) parent() pure {
	p.rest = p.rest[:max(strings.LastIndexByte(p.rest, p.sep[0]), 0)]
	return p
}

// isPlain reports whether v is of one of the module's classes for Unix, so that none of its methods is overridden.
func isPlain(c *call, v core.Value) bool {
	class := v.Type().Value()
	return class == c.Made("PosixPath") || class == c.Made("PurePosixPath")
}

// syntaxOf returns the syntax of a path, or of a class of them.
func syntaxOf(c *call, v core.Value) *syntax {
	if isPlain(c, v) || c.Attr(v, "parser") == c.Global("posixpath") {
		return posix
	}
	return windows
}

func textOf(c *call, v core.Value) string {
	if text := c.Attr(v, "_str").Str(); text != nil {
		return text.String()
	}
	return ""
}

func pureOf(c *call, v core.Value) pure {
	s, text := syntaxOf(c, v), textOf(c, v)
	if s != posix || text == "." {
		return s.parse(text)
	}
	_, root, rest := s.splitRoot(text) // it is tidy already
	return pure{s, "", root, rest}
}

func isPure(c *call, v core.Value) bool { return v.Is(c.Global("PurePath").AsType()) }

// combine joins the arguments of PurePath.
func (s *syntax) combine(c *call, segments []core.Value) pure {
	j := joiner{syntax: s}
	for _, segment := range segments {
		if !segment.IsStr() {
			segment = segmentText(c, segment)
		}
		if !c.OK() {
			break
		}
		if len(segments) == 1 {
			return s.parse(segment.Str().String())
		}
		j.addWithin(c, segment.Str().String())
	}
	return s.parse(j.String())
}

func segmentText(c *call, segment core.Value) core.Value {
	if isPlain(c, segment) || isPure(c, segment) {
		text := c.Attr(segment, "_str")
		if s := syntaxOf(c, segment); s != posix || !text.IsStr() {
			return c.Str(s.slashed(c.Text(text)))
		}
		return text
	}
	text := fsPath(c, segment)
	if c.Catch(core.TypeError) {
		text = segment
	}
	if text.Str() == nil {
		c.Raise(core.TypeError, "argument should be a str or an os.PathLike object where __fspath__ returns a str, not '%s'", text.Type().ShortName())
	}
	return text
}

func initPure(c *call, args []core.Value) core.Value {
	s, segments := syntaxOf(c, args[0]), args[1].Tuple().Items
	if s == posix && len(segments) == 1 && segments[0].IsStr() && s.isTidy(strings.TrimPrefix(segments[0].Str().String(), "/")) {
		c.SetAttr(args[0], "_str", segments[0])
	} else {
		c.SetAttr(args[0], "_str", c.Str(s.combine(c, segments).String()))
	}
	return core.None
}

// derive is self.with_segments.
func derive(c *call, self core.Value, segments ...core.Value) core.Value {
	if !isPlain(c, self) {
		return c.Method(self, "with_segments", segments...)
	}
	return like(c, self, posix.combine(c, segments))
}

// like returns an object for p of the same kind as self.
func like(c *call, self core.Value, p pure) core.Value {
	if !isPlain(c, self) {
		return c.Method(self, "with_segments", c.Str(p.text()))
	}
	made := core.New[core.Object](c.T, self.Type()).Value()
	c.SetAttr(made, "_str", c.Str(p.String()))
	return made
}

func slash(c *call, self, left, right core.Value) core.Value {
	if joined := derive(c, self, left, right); !c.Catch(core.TypeError) {
		return joined
	}
	return core.NotImplemented
}

//go:noinline
func property(get func(pure) string) outline.Body {
	return func(c *call, args []core.Value) core.Value { return c.Str(get(pureOf(c, args[0]))) }
}

func parseParts(c *call, args []core.Value) core.Value {
	p := syntaxOf(c, args[0]).parse(c.Text(args[1]))
	return c.T.NewTuple(c.Str(p.drive), c.Str(p.root), c.List(c.Strs(p.tail())))
}

func formatParts(c *call, args []core.Value) core.Value {
	s := syntaxOf(c, args[0])
	return c.Str(pure{s, c.Text(args[1]), c.Text(args[2]), strings.Join(c.Texts(args[3]), s.sep)}.text())
}

// comparePure compares paths name by name, which is to put the separator before every character.
//
//go:noinline
func comparePure(op core.CompareOp) outline.Body {
	return func(c *call, args []core.Value) core.Value {
		if args[0].Type() != args[1].Type() && !isPure(c, args[1]) {
			return core.NotImplemented
		}
		s := syntaxOf(c, args[0])
		if other := syntaxOf(c, args[1]); s != other && op == core.Eq {
			return core.False
		} else if s != other {
			return core.NotImplemented
		}
		a, b := s.folded(textOf(c, args[0])), s.folded(textOf(c, args[1]))
		rank := func(char byte) int {
			if char == s.sep[0] {
				return -1
			}
			return int(char)
		}
		order := slices.CompareFunc(core.ReadOnlyBytes(a), core.ReadOnlyBytes(b), func(x, y byte) int { return rank(x) - rank(y) })
		return core.Bool(op.Holds(order))
	}
}

func parent(c *call, args []core.Value) core.Value {
	if p := pureOf(c, args[0]); p.rest != "" {
		return like(c, args[0], p.parent())
	}
	return args[0]
}

func ancestor(c *call, args []core.Value) core.Value {
	self := c.Attr(args[0], "_path")
	p := pureOf(c, self)
	names := p.tail()
	at := func(index core.Value) core.Value {
		p.rest = strings.Join(names[:max(len(names)-1-c.Int(index), 0)], p.sep)
		return like(c, self, p)
	}
	chosen := c.Item(c.Call(core.RangeType.Value(), core.Int(len(names))), args[1])
	switch {
	case c.Catch(core.IndexError):
		return c.Throw(core.IndexError, args[1])
	case args[1].Slice() == nil:
		return at(chosen)
	}
	var all []core.Value
	for index := range c.Each(chosen) {
		all = append(all, at(index))
	}
	return c.T.TakeTuple(all)
}

func withName(c *call, args []core.Value) core.Value {
	p, name := pureOf(c, args[0]), pathOf(c, args[1])
	switch {
	case name.isBytes:
		return c.Raise(core.TypeError, "a bytes-like object is required, not 'str'")
	case name.text == "" || name.text == "." || strings.ContainsAny(name.text, p.separators):
		return c.Raise(core.ValueError, "Invalid name %s", args[1])
	case p.rest == "":
		return c.Raise(core.ValueError, "%s has an empty name", args[0])
	}
	p.rest = strings.TrimSuffix(p.rest, p.name()) + name.text
	return like(c, args[0], p)
}

func withStem(c *call, args []core.Value) core.Value {
	suffix := c.Attr(args[0], "suffix")
	if c.Truth(suffix) && !c.Truth(args[1]) {
		return c.Raise(core.ValueError, "%s has a non-empty suffix", args[0])
	}
	return c.Method(args[0], "with_name", c.Binary(core.Add, args[1], suffix))
}

func withSuffix(c *call, args []core.Value) core.Value {
	stem, suffix := c.Attr(args[0], "stem"), args[1]
	if !c.Truth(stem) {
		return c.Raise(core.ValueError, "%s has an empty name", args[0])
	}
	if c.Truth(suffix) && (!c.Truth(c.Method(suffix, "startswith", c.Str("."))) || c.Len(suffix) == 1) {
		return c.Raise(core.ValueError, "Invalid suffix %s", suffix)
	}
	return c.Method(args[0], "with_name", c.Binary(core.Add, stem, suffix))
}

func warnOfRemoval(c *call, what string) {
	c.Warn(core.DeprecationWarning, what+" is deprecated and scheduled for removal in Python 3.14")
}

// baseOf returns the path that relative_to is to start from.
func baseOf(c *call, args []core.Value, deprecated string) pure {
	more := args[2].Tuple().Items
	if len(more) > 0 {
		warnOfRemoval(c, "support for supplying more than one "+deprecated)
	}
	return syntaxOf(c, args[0]).combine(c, append(args[1:2:2], more...))
}

func (p pure) hasAnchorOf(other pure) bool {
	return p.folded(p.drive+p.root) == p.folded(other.drive+other.root)
}

func (p pure) isUnder(base pure) bool {
	return p.hasAnchorOf(base) && p.shared(p.tail(), base.tail()) == len(base.tail())
}

func isRelativeTo(c *call, args []core.Value) core.Value {
	return core.Bool(pureOf(c, args[0]).isUnder(baseOf(c, args, "argument to pathlib.PurePath.is_relative_to()")))
}

func relativeTo(c *call, args []core.Value) core.Value {
	p, base := pureOf(c, args[0]), baseOf(c, args, "positional argument to pathlib.PurePath.relative_to()")
	to, from, shared := p.tail(), base.tail(), 0
	if p.hasAnchorOf(base) {
		shared = p.shared(to, from)
	}
	switch {
	case !c.Truth(args[3]) && !p.isUnder(base):
		return c.Raise(core.ValueError, "%s is not in the subpath of %s", c.Str(p.String()), c.Str(base.String()))
	case slices.Contains(from[shared:], ".."):
		return c.Raise(core.ValueError, "'..' segment in %s cannot be walked", c.Str(base.String()))
	case !p.hasAnchorOf(base):
		return c.Raise(core.ValueError, "%s and %s have different anchors", c.Str(p.String()), c.Str(base.String()))
	}
	return like(c, args[0], pure{syntax: p.syntax, rest: strings.Join(p.way(from, to), p.sep)})
}

func isReservedPure(c *call, args []core.Value) core.Value {
	c.Warn(core.DeprecationWarning, "pathlib.PurePath.is_reserved() is deprecated and scheduled for removal in Python 3.15. "+
		"Use os.path.isreserved() to detect reserved paths on Windows.")
	return core.Bool(syntaxOf(c, args[0]).hasReserved(textOf(c, args[0])))
}
