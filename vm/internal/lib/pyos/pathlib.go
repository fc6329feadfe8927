package pyos

import (
	_ "embed"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"syscall"
	"unicode/utf8"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

var (
	//go:embed pathlib.py
	pathlibSource string
	//go:embed pathlib_package.py
	packageSource string
)

// Pathlib defines the pathlib package. Its _abc module loads from a Lib.
func Pathlib() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "pathlib", Lazy: true, Source: packageSource})
}

// PathClasses defines the module pathlib._local, by whose name pickles refer to the classes.
func PathClasses() *core.ModuleDef {
	defineGlobber()
	return outline.Define(outline.Module{Name: "pathlib._local", Source: pathlibSource, Lazy: true, Bodies: func() outline.Bodies {
		return outline.Bodies{
			"_PathParents.__getitem__": ancestor,

			"_derive":               func(c *call, args []core.Value) core.Value { return derive(c, args[0], args[1]) },
			"PurePath.__init__":     initPure,
			"PurePath.__eq__":       comparePure(core.Eq),
			"PurePath.__lt__":       comparePure(core.Lt),
			"PurePath.__le__":       comparePure(core.Le),
			"PurePath.__gt__":       comparePure(core.Gt),
			"PurePath.__ge__":       comparePure(core.Ge),
			"PurePath.__truediv__":  func(c *call, args []core.Value) core.Value { return slash(c, args[0], args[0], args[1]) },
			"PurePath.__rtruediv__": func(c *call, args []core.Value) core.Value { return slash(c, args[0], args[1], args[0]) },
			"PurePath.joinpath": func(c *call, args []core.Value) core.Value {
				return derive(c, args[0], append(args[:1:1], args[1].Tuple().Items...)...)
			},
			"PurePath._from_parsed_string":  func(c *call, args []core.Value) core.Value { return derive(c, args[0], args[1]) },
			"PurePath._format_parsed_parts": formatParts,
			"PurePath._parse_path":          parseParts,

			"PurePath.drive":  property(func(p pure) string { return p.drive }),
			"PurePath.root":   property(func(p pure) string { return p.root }),
			"PurePath.name":   property(pure.name),
			"PurePath.stem":   property(pure.stem),
			"PurePath.suffix": property(pure.suffix),
			"PurePath.parent": parent,
			"PurePath.parts": func(c *call, args []core.Value) core.Value {
				return c.T.TakeTuple(c.Strs(pureOf(c, args[0]).appendParts(make([]string, 0, 16))))
			},

			"PurePath.as_uri":         asURI,
			"PurePath.full_match":     matchesWhole,
			"PurePath.is_relative_to": isRelativeTo,
			"PurePath.is_reserved":    isReservedPure,
			"PurePath.match":          matchesEnd,
			"PurePath.relative_to":    relativeTo,
			"PurePath.with_name":      withName,
			"PurePath.with_stem":      withStem,
			"PurePath.with_suffix":    withSuffix,

			"_kind":           kindAt,
			"_name_of":        nameOfOwner,
			"Path.__init__":   initPath,
			"Path.expanduser": expandHome,
			"Path.from_uri":   fromURI,
			"Path.glob":       glob,
			"Path.mkdir":      makeFolder,
			"Path.touch":      touch,
			"Path.unlink":     unlink,
		}
	}})
}

func initPath(c *call, args []core.Value) core.Value {
	if args[2].Dict().Len() > 0 {
		warnOfRemoval(c, "support for supplying keyword arguments to pathlib.PurePath")
	}
	if args[0].Type().Value() == c.Made("PosixPath") {
		return initPure(c, args)
	}
	return c.Apply(c.Attr(c.Super("Path", args[0]), "__init__"), args[1], core.None)
}

// kindAt returns the kind of file at a Path, or None if there can be none. It fails if it cannot tell.
func kindAt(c *call, args []core.Value) core.Value {
	self, follows := args[0], c.Truth(args[1])
	if class := self.Type(); isPlain(c, self) && class.Lookup(c.T.Intern("stat")) == class.Lookup(c.T.Intern("_own_stat")) {
		if kind, err := quickKind(c, c.Attr(c.Global("os"), "stat"), c.Attr(self, "_str"), follows); !kind.Absent() && (err == nil || errors.Is(err, fs.ErrNotExist)) {
			return kind
		}
	}
	status := c.Named(c.Attr(self, "stat"), args[1:], "follow_symlinks")
	if c.OK() {
		return core.Int(kindIn(c, status))
	}
	if failure := core.AsException(c.Err); !c.Catch(core.ValueError) && core.Raised(c.Err, core.OSError) {
		absent := []syscall.Errno{syscall.ENOENT, syscall.ENOTDIR, syscall.EBADF, syscall.ELOOP}
		if number := failure.Field("errno"); number.IsSmallInt() && slices.Contains(absent, syscall.Errno(number.Int())) {
			c.Err = nil
		}
	}
	return core.None
}

func nameOfOwner(c *call, args []core.Value) core.Value {
	lookup := c.Import(c.Text(args[1]), c.Text(args[2]))
	if c.Catch(core.ImportError) {
		return c.Raise(c.Global("UnsupportedOperation").AsType(), "%s has no owners on this system", c.ClassName(args[0]))
	}
	return c.Item(c.Call(lookup, args[3]), core.Int(0))
}

func expandHome(c *call, args []core.Value) core.Value {
	p := pureOf(c, args[0])
	if p.drive+p.root != "" || !strings.HasPrefix(p.rest, "~") {
		return args[0]
	}
	user, rest, _ := strings.Cut(p.rest, p.sep)
	home := c.Method(c.Attr(args[0], "parser"), "expanduser", c.Str(user))
	if strings.HasPrefix(c.Text(home), "~") {
		return c.Raise(core.RuntimeError, "Could not determine home directory.")
	}
	return derive(c, args[0], home, c.Str(rest))
}

func asURI(c *call, args []core.Value) core.Value {
	p := pureOf(c, args[0])
	if !p.isAbsolute(p.String()) {
		return c.Raise(core.ValueError, "relative path can't be expressed as a file URI")
	}
	prefix, rest := "file://", p.slashed(p.String())
	if strings.HasSuffix(p.drive, ":") && utf8.RuneCountInString(p.drive) == len("c:") {
		prefix, rest = "file:///"+p.drive, rest[len(p.drive):]
	} else if p.drive != "" {
		prefix = "file:"
	}
	return c.Str(prefix + c.Text(c.Call(c.Import("urllib.parse", "quote_from_bytes"), recode(c, c.Str(rest), core.StrType, "encode"))))
}

func fromURI(c *call, args []core.Value) core.Value {
	text, isFile := strings.CutPrefix(c.Text(args[1]), "file:")
	if !isFile {
		return c.Raise(core.ValueError, "URI does not start with 'file:': %s", args[1])
	}
	if strings.HasPrefix(text, "///") {
		text = text[len("//"):]
	} else if strings.HasPrefix(text, "//localhost/") {
		text = text[len("//localhost"):]
	}
	if strings.HasPrefix(text, "///") { // a share
		text = text[1:]
	}
	result := c.Call(args[0], recode(c, c.Call(c.Import("urllib.parse", "unquote_to_bytes"), c.Str(text)), core.BytesType, "decode"))
	if !c.Truth(c.Method(result, "is_absolute")) {
		return c.Raise(core.ValueError, "URI is not absolute: %s", args[1])
	}
	return result
}

func makeFolder(c *call, args []core.Value) core.Value {
	self, mode, withParents, mayExist := args[0], args[1], c.Truth(args[2]), c.Truth(args[3])
	above := c.Attr(self, "parent")
	canGoUp := withParents && !c.Equal(above, self)
	if c.Method(c.Global("os"), "mkdir", self, mode); canGoUp && c.Catch(core.FileNotFoundError) {
		c.Named(c.Attr(above, "mkdir"), []core.Value{core.True, core.True}, "parents", "exist_ok")
		return c.Named(c.Attr(self, "mkdir"), []core.Value{mode, core.False, args[3]}, "parents", "exist_ok")
	}
	tolerate(c, func() bool { return mayExist && c.Truth(c.Method(self, "is_dir")) })
	return core.None
}

func touch(c *call, args []core.Value) core.Value {
	os := c.Global("os")
	flags := c.Int(c.Attr(os, "O_CREAT")) | c.Int(c.Attr(os, "O_WRONLY"))
	if !c.Truth(args[2]) {
		flags |= c.Int(c.Attr(os, "O_EXCL"))
	} else if c.Method(os, "utime", args[0], core.None); !c.Catch(core.OSError) {
		return core.None
	}
	return c.Method(os, "close", c.Method(os, "open", args[0], core.Int(flags), args[1]))
}

func unlink(c *call, args []core.Value) core.Value {
	mayBeMissing := c.Truth(args[1])
	if c.Method(c.Global("os"), "unlink", args[0]); mayBeMissing {
		c.Catch(core.FileNotFoundError)
	}
	return core.None
}
