package pyos

import (
	"cmp"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

// variable looks a name up in os.environ, where a program may have changed it.
func variable(c *call, p path, name string) (value string, found bool) {
	if v := c.Find(c.Attr(c.Global("os"), "environ"), recode(c, p.with(c, name), core.BytesType, "decode")); v.Given() {
		return p.converted(c, v), true
	}
	return "", false
}

// converted returns a str in the form of the path's text.
func (p path) converted(c *call, v core.Value) string {
	if p.isBytes {
		v = recode(c, v, core.StrType, "encode")
	}
	return pathOf(c, v).text
}

func expandUser(c *call, p path) string {
	user, _, _ := strings.Cut(p.text, "/")
	if !strings.HasPrefix(user, "~") {
		return p.text
	}
	home, found := variable(c, p, "HOME")
	if user != "~" || !found {
		var entry core.Value
		if user == "~" {
			entry = c.Call(c.Import("pwd", "getpwuid"), c.Method(c.Global("os"), "getuid"))
		} else {
			entry = c.Call(c.Import("pwd", "getpwnam"), recode(c, p.with(c, user[1:]), core.BytesType, "decode"))
		}
		if home = p.converted(c, c.Attr(entry, "pw_dir")); c.Catch(core.ExceptionType) {
			return p.text
		}
	}
	return cmp.Or(strings.TrimRight(home, "/")+p.text[len(user):], "/")
}

func expandWindowsUser(c *call, p path) string {
	if !strings.HasPrefix(p.text, "~") {
		return p.text
	}
	user, _, _ := strings.Cut(windows.native(p.text), windows.sep)
	home, found := variable(c, p, "USERPROFILE")
	if !found {
		drive, _ := variable(c, p, "HOMEDRIVE")
		home, found = variable(c, p, "HOMEPATH")
		home = windows.join(drive, home)
	}
	if !found {
		return p.text
	}
	if own, _ := variable(c, p, "USERNAME"); user != "~" && user[1:] != own {
		homes, name := windows.split(home)
		if name != own || own == "" { // then another's home cannot be guessed from it
			return p.text
		}
		home = windows.join(homes, user[1:])
	}
	return home + p.text[len(user):]
}

const wordCharacters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

// A reference is the start of a text, from a mark such as "$": the name of a variable, or else a literal.
type reference struct {
	size          int
	name, literal string
}

// expand replaces each reference to a variable that is set.
func expand(c *call, p path, marks string, read func(text string) reference) string {
	if !strings.ContainsFunc(marks, func(mark rune) bool { return strings.ContainsRune(p.text, mark) }) { // far quicker than IndexAny
		return p.text
	}
	var out strings.Builder
	rest := p.text
	for start := strings.IndexAny(rest, marks); start >= 0 && c.Going(); start = strings.IndexAny(rest, marks) {
		r := read(rest[start:])
		value, found := r.literal, r.literal != ""
		if r.name != "" {
			value, found = variable(c, p, r.name)
		}
		if !found {
			value = rest[start : start+r.size]
		}
		c.Fail(c.T.ReserveGrowth(out.Len(), len(value)))
		out.WriteString(rest[:start] + value)
		rest = rest[start+r.size:]
	}
	return out.String() + rest
}

// enclosed reads a name between an opening and a closing. With no closing, the rest of the text stays as it is.
func enclosed(text, opening, closing string) reference {
	if name, _, isClosed := strings.Cut(text[len(opening):], closing); isClosed {
		return reference{size: len(opening + name + closing), name: name}
	}
	return reference{size: len(text)}
}

func afterDollar(text, nameCharacters string) reference {
	if strings.HasPrefix(text, "${") {
		return enclosed(text, "${", "}")
	}
	size := len(text) - len(strings.TrimLeft(text[1:], nameCharacters))
	return reference{size: size, name: text[1:size]}
}

func expandVariables(c *call, p path) string {
	return expand(c, p, "$", func(text string) reference { return afterDollar(text, wordCharacters) })
}

func expandWindowsVariables(c *call, p path) string {
	return expand(c, p, "$%'", func(text string) reference {
		switch {
		case text[0] == '\'':
			return reference{size: enclosed(text, "'", "'").size}
		case strings.HasPrefix(text, "$$") || strings.HasPrefix(text, "%%"):
			return reference{size: 2, literal: text[:1]}
		case text[0] == '%':
			return enclosed(text, "%", "%")
		}
		return afterDollar(text, wordCharacters+"-")
	})
}
