// Package urlparse is the urllib.parse module. It does not use net/url, which
// refuses or rewrites much that Python passes through as it is.
package urlparse

import (
	_ "embed"
	"strings"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

type call = outline.Call

//go:embed parse.py
var source string

// Package defines the urllib package, whose other modules load from a Lib.
func Package() *core.ModuleDef { return &core.ModuleDef{Name: "urllib"} }

// Module defines the urllib.parse module.
func Module() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "urllib.parse", Source: source, Lazy: true, Bodies: func() outline.Bodies {
		return outline.Bodies{
			"_Later.__get__":                   func(c *call, args []core.Value) core.Value { return c.Global(c.Text(c.Attr(args[0], "name"))) },
			"_NetlocResultMixinBase._hostinfo": hostInfo,
			"_NetlocResultMixinBase._userinfo": userInfo,
			"_NetlocResultMixinBase.hostname":  hostname,
			"_NetlocResultMixinBase.port":      port,

			"urldefrag":  defragment,
			"urljoin":    join,
			"urlparse":   parseURL,
			"urlsplit":   splitURL,
			"urlunparse": unparseURL,
			"urlunsplit": unsplitURL,
			"unwrap":     unwrap,

			"parse_qs":         parseQueryToDict,
			"parse_qsl":        func(c *call, args []core.Value) core.Value { return c.List(parseQuery(c, args)) },
			"quote":            func(c *call, args []core.Value) core.Value { return quote(c, args, false) },
			"quote_from_bytes": func(c *call, args []core.Value) core.Value { return quoteBytes(c, args[0], args[1], false) },
			"quote_plus":       func(c *call, args []core.Value) core.Value { return quote(c, args, true) },
			"unquote":          unquote,
			"unquote_to_bytes": unquoteToBytes,
			"urlencode":        encodeQuery,

			"__getattr__":           deprecatedAttribute,
			"_checknetloc":          func(c *call, args []core.Value) core.Value { return checkNormalForm(c, c.Text(args[0])) },
			"_coerce_args":          coerceArguments,
			"_deprecate.deprecated": callDeprecated,
			"_splithost":            splitOffHost,
			"_splitnetloc":          splitOffNetloc,
			"_splitnport":           splitOffNumericPort,
			"_splitparams":          splitOffParams,
			"_splitport":            splitOffPort,
			"_splittype":            splitOffScheme,
			"_to_bytes":             requireASCII,
		}
	}})
}

// A form is the type of a function's arguments, and so of its results. Bytes must be ASCII.
type form struct {
	*call
	isBytes bool
}

// coerce returns the text of arguments that are all str or all bytes. An empty one goes with either.
func coerce(c *call, args ...core.Value) (form, []string) {
	f, texts := form{c, args[0].Str() == nil}, make([]string, len(args))
	for _, arg := range args[1:] {
		if (arg.Str() == nil) != f.isBytes && c.Truth(arg) {
			c.Raise(core.TypeError, "Cannot mix str and non-str arguments")
		}
	}
	for i, arg := range args {
		if s := arg.Str(); s != nil {
			texts[i] = s.String()
		} else if c.Truth(arg) {
			texts[i] = c.Text(c.Method(arg, "decode", c.Str("ascii")))
		}
	}
	return f, texts
}

func (f form) value(s string) core.Value {
	if f.isBytes {
		return f.T.NewBytes(s)
	}
	return f.Str(s)
}

// valueIf is value, or None.
func (f form) valueIf(present bool, s string) core.Value {
	if !present {
		return core.None
	}
	return f.value(s)
}

// result makes one of the named tuples.
func (f form) result(class string, parts ...string) core.Value {
	if f.isBytes {
		class += "Bytes"
	}
	var room [6]core.Value
	for i, part := range parts {
		room[i] = f.value(part)
	}
	return f.Method(core.TupleType.Value(), "__new__", f.Global(class), f.T.NewTuple(room[:len(parts)]...))
}

// contents returns the form and the text of a str, or of bytes of any values.
func contents(c *call, v core.Value) (form, string) {
	if s := v.Str(); s != nil {
		return form{c, false}, s.String()
	}
	data := c.Buffer(v)
	return form{c, true}, string(data)
}

func cutLast(s, separator string) (before, after string, found bool) {
	if i := strings.LastIndex(s, separator); i >= 0 {
		return s[:i], s[i+len(separator):], true
	}
	return "", s, false
}

func isDigits(s string) bool { return strings.Trim(s, "0123456789") == "" }

func unwrap(c *call, args []core.Value) core.Value {
	strip := func(s string) string { return c.Text(c.Method(c.Str(s), "strip")) }
	url := strip(c.Text(args[0]))
	if strings.HasPrefix(url, "<") && strings.HasSuffix(url, ">") {
		url = strip(url[1 : len(url)-1])
	}
	return c.Str(strip(strings.TrimPrefix(url, "URL:")))
}

func coerceArguments(c *call, args []core.Value) core.Value {
	if !c.Truth(args[0]) {
		return c.Raise(core.IndexError, "tuple index out of range")
	}
	f, texts := coerce(c, args[0].Tuple().Items...)
	if f.isBytes {
		return c.T.TakeTuple(append(c.Strs(texts), c.Global("_encode_result")))
	}
	return c.Binary(core.Add, args[0], c.T.NewTuple(c.Global("_noop")))
}

func callDeprecated(c *call, args []core.Value) core.Value {
	message := "urllib.parse." + strings.TrimPrefix(c.Text(c.Attr(args[0], "__name__")), "_") + "() is deprecated as of 3.8"
	if args[1].Given() {
		message += ", use urllib.parse." + c.Text(args[1]) + "() instead"
	}
	c.Warn(core.DeprecationWarning, message)
	return c.Apply(args[0], args[2], args[3])
}

func deprecatedAttribute(c *call, args []core.Value) core.Value {
	if c.Text(args[0]) != "Quoter" {
		return c.Raise(core.AttributeError, "module 'urllib.parse' has no attribute %s", args[0])
	}
	c.Warn(core.DeprecationWarning, "Deprecated in 3.11. urllib.parse.Quoter will be removed in Python 3.14. "+
		"It was not intended to be a public API.")
	return c.Global("_Quoter")
}

func requireASCII(c *call, args []core.Value) core.Value {
	if s := args[0].Str(); s != nil && !text.IsASCII(s.String()) {
		return c.Raise(core.UnicodeError, "URL %s contains non-ASCII characters", args[0])
	}
	return args[0]
}

func splitOffScheme(c *call, args []core.Value) core.Value {
	scheme, rest, found := strings.Cut(c.Text(args[0]), ":")
	if !found || scheme == "" || strings.Contains(scheme, "/") {
		return c.T.NewTuple(core.None, args[0])
	}
	return c.T.NewTuple(c.Method(c.Str(scheme), "lower"), c.Str(rest))
}

func splitOffHost(c *call, args []core.Value) core.Value {
	rest, hasHost := strings.CutPrefix(c.Text(args[0]), "//")
	if !hasHost {
		return c.T.NewTuple(core.None, args[0])
	}
	host, path := cutNetloc(rest)
	if path != "" && path[0] != '/' {
		path = "/" + path
	}
	return c.T.NewTuple(c.Str(host), c.Str(path))
}

func splitOffNetloc(c *call, args []core.Value) core.Value {
	netloc, rest := cutNetloc(c.Text(c.Slice(args[0], args[1], core.None)))
	return c.T.NewTuple(c.Str(netloc), c.Str(rest))
}

func splitOffParams(c *call, args []core.Value) core.Value {
	path, params := cutParams(c.Text(args[0]))
	return c.T.NewTuple(c.Str(path), c.Str(params))
}

func splitOffPort(c *call, args []core.Value) core.Value {
	host, port, found := cutLast(c.Text(args[0]), ":")
	if !found || !isDigits(port) {
		return c.T.NewTuple(args[0], core.None)
	}
	return c.T.NewTuple(c.Str(host), form{call: c}.valueIf(port != "", port))
}

func splitOffNumericPort(c *call, args []core.Value) core.Value {
	switch host, port, found := cutLast(c.Text(args[0]), ":"); {
	case !found:
		return c.T.NewTuple(args[0], args[1])
	case port == "":
		return c.T.NewTuple(c.Str(host), args[1])
	case !isDigits(port):
		return c.T.NewTuple(c.Str(host), core.None)
	default:
		return c.T.NewTuple(c.Str(host), c.Run("int", c.Str(port)))
	}
}
