package urlparse

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

// A url is scheme://netloc/path;params?query#fragment.
type url struct{ scheme, netloc, path, params, query, fragment string }

// schemeIn reports whether a scheme is in one of the module's lists.
func schemeIn(c *call, list, scheme string) bool { return c.Contains(c.Global(list), c.Str(scheme)) }

// clean drops what browsers drop: controls and spaces in front, and tabs and line ends anywhere.
func clean(s string) string {
	s = strings.TrimLeftFunc(s, isControlOrSpace)
	for _, dropped := range []string{"\t", "\r", "\n"} {
		s = strings.ReplaceAll(s, dropped, "")
	}
	return s
}

func isControlOrSpace(r rune) bool { return r <= ' ' }

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isScheme(s string) bool {
	for i := range len(s) {
		if b := s[i]; !isLetter(b) && (i == 0 || !isDigit(b) && b != '+' && b != '-' && b != '.') {
			return false
		}
	}
	return s != ""
}

func cutNetloc(s string) (netloc, rest string) {
	if end := strings.IndexAny(s, "/?#"); end >= 0 {
		return s[:end], s[end:]
	}
	return s, ""
}

func cutParams(path string) (rest, params string) {
	last := strings.LastIndexByte(path, '/') + 1
	segment, params, _ := strings.Cut(path[last:], ";")
	return path[:last+len(segment)], params
}

// split leaves the params in the path.
func split(c *call, s, defaultScheme string, hasFragment bool) (u url) {
	s, u.scheme = clean(s), strings.TrimRightFunc(clean(defaultScheme), isControlOrSpace)
	if scheme, rest, found := strings.Cut(s, ":"); found && isScheme(scheme) {
		s, u.scheme = rest, strings.ToLower(scheme)
	}
	if rest, found := strings.CutPrefix(s, "//"); found {
		u.netloc, s = cutNetloc(rest)
		checkBrackets(c, u.netloc)
		checkNormalForm(c, u.netloc)
	}
	if hasFragment {
		s, u.fragment, _ = strings.Cut(s, "#")
	}
	u.path, u.query, _ = strings.Cut(s, "?")
	return u
}

func parse(c *call, s, defaultScheme string, hasFragment bool) url {
	u := split(c, s, defaultScheme, hasFragment)
	if strings.Contains(u.path, ";") && schemeIn(c, "uses_params", u.scheme) {
		u.path, u.params = cutParams(u.path)
	}
	return u
}

// marked returns a part behind its mark, or "" if it is empty.
func marked(mark, part string) string {
	if part == "" {
		return ""
	}
	return mark + part
}

func (u url) text(c *call) string {
	path, scheme := u.path+marked(";", u.params), ""
	isRooted := path == "" || path[0] == '/'
	switch {
	case u.netloc != "" && !isRooted:
		path = "//" + u.netloc + "/" + path
	case u.netloc != "" || strings.HasPrefix(path, "//") || u.scheme != "" && isRooted && schemeIn(c, "uses_netloc", u.scheme):
		path = "//" + u.netloc + path
	}
	if u.scheme != "" {
		scheme = u.scheme + ":"
	}
	return scheme + path + marked("?", u.query) + marked("#", u.fragment)
}

func splitURL(c *call, args []core.Value) core.Value {
	f, texts := coerce(c, args[:2]...)
	u := split(c, texts[0], texts[1], c.Truth(args[2]))
	return f.result("SplitResult", u.scheme, u.netloc, u.path, u.query, u.fragment)
}

func parseURL(c *call, args []core.Value) core.Value {
	f, texts := coerce(c, args[:2]...)
	u := parse(c, texts[0], texts[1], c.Truth(args[2]))
	return f.result("ParseResult", u.scheme, u.netloc, u.path, u.params, u.query, u.fragment)
}

func unsplitURL(c *call, args []core.Value) core.Value {
	f, p := coerce(c, c.Unpack(args[0], 5)...)
	return f.value(url{p[0], p[1], p[2], "", p[3], p[4]}.text(c))
}

func unparseURL(c *call, args []core.Value) core.Value {
	f, p := coerce(c, c.Unpack(args[0], 6)...)
	return f.value(url{p[0], p[1], p[2], p[3], p[4], p[5]}.text(c))
}

func defragment(c *call, args []core.Value) core.Value {
	f, texts := coerce(c, args[0])
	if !strings.Contains(texts[0], "#") {
		return f.result("DefragResult", texts[0], "")
	}
	u := parse(c, texts[0], "", true)
	rest := u
	rest.fragment = ""
	return f.result("DefragResult", rest.text(c), u.fragment)
}

func join(c *call, args []core.Value) core.Value {
	if !c.Truth(args[0]) {
		return args[1]
	} else if !c.Truth(args[1]) {
		return args[0]
	}
	f, texts := coerce(c, args[:2]...)
	base := parse(c, texts[0], "", c.Truth(args[2]))
	u := parse(c, texts[1], base.scheme, c.Truth(args[2]))
	if u.scheme != base.scheme || !schemeIn(c, "uses_relative", u.scheme) {
		return f.value(texts[1])
	}
	if schemeIn(c, "uses_netloc", u.scheme) {
		if u.netloc != "" {
			return f.value(u.text(c))
		}
		u.netloc = base.netloc
	}
	if u.path == "" && u.params == "" {
		u.path, u.params, u.query = base.path, base.params, cmp.Or(u.query, base.query)
	} else if c.Reserve(strings.Count(base.path, "/")+strings.Count(u.path, "/"), segmentCost); c.OK() {
		u.path = resolve(base.path, u.path)
	}
	return f.value(u.text(c))
}

// segmentCost is the memory that resolve takes for a segment: a place in each of three slices.
const segmentCost = 3 * 16

// resolve follows a path from the folder of base, and takes the dot segments out.
func resolve(base, path string) string {
	segments := strings.Split(path, "/")
	if !strings.HasPrefix(path, "/") {
		folder := strings.Split(base, "/")
		if last := len(folder) - 1; folder[last] != "" {
			folder = folder[:last]
		}
		segments = append(folder, segments...)
		if last := len(segments) - 1; last > 0 {
			final := segments[last]
			inner := slices.DeleteFunc(segments[1:last], func(segment string) bool { return segment == "" })
			segments = append(segments[:1+len(inner)], final)
		}
	}
	var kept []string
	for _, segment := range segments {
		if segment == ".." {
			kept = kept[:max(len(kept)-1, 0)]
		} else if segment != "." {
			kept = append(kept, segment)
		}
	}
	if final := segments[len(segments)-1]; final == "." || final == ".." {
		kept = append(kept, "")
	}
	return cmp.Or(strings.Join(kept, "/"), "/")
}
