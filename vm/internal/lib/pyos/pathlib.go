package pyos

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/outline"
)

//go:embed pathlib.py
var pathlibSource string

// Pathlib is the pathlib module.
var Pathlib = outline.Define(outline.Module{Name: "pathlib", Source: pathlibSource, Bodies: func() outline.Bodies {
	return outline.Bodies{
		"_matches":        matchesWhole,
		"_tidy":           tidy,
		"Path._glob":      glob,
		"Path._use":       useFile,
		"PurePath.as_uri": asURI,
		"PurePath.match":  matchesEnd,
		"PurePath.parts": func(c *call, args []core.Value) core.Value {
			return c.T.TakeTuple(texts(c, rootedParts(c.Text(args[0]))))
		},
		"PurePath.relative_to": relativeTo,
		"PurePath.suffix":      suffix,
		"PurePath.with_name":   withName,
		"PurePath.with_suffix": withSuffix,
	}
}}).AsStandIn()

func texts(c *call, all []string) []core.Value {
	items := make([]core.Value, len(all))
	for i, text := range all {
		items[i] = c.T.Text(text)
	}
	return items
}

// rootedParts returns the parts of a path, of which the first is its root if it has one.
func rootedParts(text string) []string {
	if root, _ := splitRoot(text); root != "" {
		return slices.Insert(partsOf(text), 0, root)
	}
	return partsOf(text)
}

func tidy(c *call, args []core.Value) core.Value {
	text := ""
	for segment := range c.Each(args[0]) {
		next := c.Check(osconv.FSPath(c.T, segment))
		if c.Catch(core.TypeError) || next.Bytes() != nil {
			return c.Raise(core.TypeError,
				"argument should be a str or an os.PathLike object where __fspath__ returns a str, not '%s'", segment.TypeName())
		}
		text = joined(text, c.Text(next))
	}
	root, _ := splitRoot(text)
	return c.T.Text(cmp.Or(root+strings.Join(partsOf(text), "/"), "."))
}

func suffix(c *call, args []core.Value) core.Value {
	name := c.Text(c.Attr(args[0], "name"))
	if dot := strings.LastIndexByte(name, '.'); dot > 0 && dot < len(name)-1 {
		return c.T.Text(name[dot:])
	}
	return core.EmptyStr
}

func withName(c *call, args []core.Value) core.Value {
	if name := c.Text(args[1]); name == "" || name == "." || strings.Contains(name, "/") {
		return c.Raise(core.ValueError, "Invalid name %s", args[1])
	}
	if !c.Truth(c.Attr(args[0], "name")) {
		return c.Raise(core.ValueError, "%s has an empty name", args[0])
	}
	return c.Method(c.Attr(args[0], "parent"), "joinpath", args[1])
}

func withSuffix(c *call, args []core.Value) core.Value {
	stem := c.Attr(args[0], "stem")
	if !c.Truth(stem) {
		return c.Raise(core.ValueError, "%s has an empty name", args[0])
	}
	if suffix := c.Text(args[1]); suffix == "." || suffix != "" && suffix[0] != '.' {
		return c.Raise(core.ValueError, "Invalid suffix %s", args[1])
	}
	return c.Method(args[0], "with_name", c.Binary(core.Add, stem, args[1]))
}

func relativeTo(c *call, args []core.Value) core.Value {
	own, other := c.T.Text(c.Text(args[0])), c.T.Text(c.Text(c.Method(args[0], "with_segments", args[1])))
	to, from := rootedParts(c.Text(own)), rootedParts(c.Text(other))
	shared := sharedParts(to, from)
	ownRoot, _ := splitRoot(c.Text(own))
	switch otherRoot, _ := splitRoot(c.Text(other)); {
	case (shared < len(from) || ownRoot != otherRoot) && !c.Truth(args[2]):
		return c.Raise(core.ValueError, "%s is not in the subpath of %s", own, other)
	case slices.Contains(from[shared:], ".."):
		return c.Raise(core.ValueError, "'..' segment in %s cannot be walked", other)
	case ownRoot != otherRoot:
		return c.Raise(core.ValueError, "%s and %s have different anchors", own, other)
	}
	return c.Method(args[0], "with_segments", texts(c, append(slices.Repeat([]string{".."}, len(from)-shared), to[shared:]...))...)
}

func asURI(c *call, args []core.Value) core.Value {
	name, err := osconv.Path(c.T, args[0])
	if c.Fail(err); !strings.HasPrefix(name, "/") {
		return c.Raise(core.ValueError, "relative path can't be expressed as a file URI")
	}
	uri := []byte("file://")
	for _, b := range []byte(name) {
		if strings.IndexByte(wordCharacters+"/.-~", b) >= 0 {
			uri = append(uri, b)
		} else {
			uri = fmt.Appendf(uri, "%%%02X", b)
		}
	}
	return c.T.TextFromBytes(uri)
}

// useFile opens the file, calls one method of it, and closes it.
func useFile(c *call, args []core.Value) core.Value {
	file := c.Method(args[0], "open", c.Collect(args[1])...)
	if !c.OK() {
		return core.None
	}
	result, failure := c.T.CallMethod(file, args[2].Str(), args[3].Tuple().Items...)
	c.Method(file, "close")
	return c.Check(result, failure)
}
