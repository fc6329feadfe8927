package collections

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

// A wrapper is the name of a class whose instances stand for the container in their attribute data.
type wrapper string

const (
	userDict   wrapper = "UserDict"
	userList   wrapper = "UserList"
	userString wrapper = "UserString"
)

var nameData = core.Name{Text: "data"}

func data(c *outline.Call, self core.Value) core.Value {
	if !c.OK() {
		return core.None
	}
	return c.Check(c.T.GetAttr(self, nameData.Str()))
}

func setData(c *outline.Call, self, value core.Value) core.Value {
	if c.OK() {
		c.Fail(c.T.SetAttr(self, nameData.Str(), value))
	}
	return core.None
}

// unwrap returns the data of v if it is one of the wrappers, and otherwise v.
func (w wrapper) unwrap(c *outline.Call, v core.Value) core.Value {
	if (v.Type().Flags&core.Heap != 0) && c.Is(v, string(w)) {
		return data(c, v)
	}
	return v
}

// forward makes a method that calls the same method of the data.
//
//go:noinline
func forward(method string) outline.Body {
	name := core.Intern(method)
	return func(c *outline.Call, args []core.Value) core.Value {
		if inner := data(c, args[0]); c.OK() {
			return c.Check(c.T.CallMethod(inner, name, args[1:]...))
		}
		return core.None
	}
}

// forwardRest is forward for a method that ends in *args.
func forwardRest(method string) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		last := len(args) - 1
		return c.Apply(c.Attr(data(c, args[0]), method), args[last], core.None, args[1:last]...)
	}
}

// forwardAll is forward for a method that takes *args and **kwargs.
func forwardAll(method string) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		return c.Apply(c.Attr(data(c, args[0]), method), args[1], args[2])
	}
}

// converting makes a method that applies a builtin, such as repr, to the data.
func converting(builtin string) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value { return c.Run(builtin, data(c, args[0])) }
}

// rewrapping makes a method return its result in a wrapper of self's class.
func rewrapping(body outline.Body) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value { return c.New(args[0], body(c, args)) }
}

// unwrapping lets a method take wrappers as arguments.
func (w wrapper) unwrapping(body outline.Body) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		if !slices.ContainsFunc(args[1:], func(v core.Value) bool { return v.Type().Flags&core.Heap != 0 }) {
			return body(c, args)
		}
		plain := slices.Clone(args)
		for i := 1; i < len(plain); i++ {
			plain[i] = w.unwrap(c, plain[i])
		}
		return body(c, plain)
	}
}

// operator makes a method of "data op operand(other)", or of the reverse.
func operator(op core.BinaryOp, isReflected bool, operand func(c *outline.Call, self, other core.Value) core.Value) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		left, right := data(c, args[0]), operand(c, args[0], args[1])
		if right == core.NotImplemented {
			return right
		}
		if isReflected {
			left, right = right, left
		}
		return c.New(args[0], c.Binary(op, left, right))
	}
}

func inPlace(op core.BinaryOp, operand func(c *outline.Call, self, other core.Value) core.Value) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		if left, right := data(c, args[0]), operand(c, args[0], args[1]); c.OK() {
			setData(c, args[0], c.Check(c.T.InPlace(op, left, right)))
		}
		return args[0]
	}
}

func asGiven(_ *outline.Call, _, other core.Value) core.Value { return other }

// copyWrapper is __copy__: the attributes are shared, but the data is not.
func copyWrapper(c *outline.Call, args []core.Value) core.Value {
	cls := c.Attr(args[0], "__class__")
	twin := c.Method(cls, "__new__", cls)
	from, to := c.Attr(args[0], "__dict__"), c.Attr(twin, "__dict__")
	c.Method(to, "update", from)
	c.SetItem(to, nameData.Str().Value(), c.Method(c.Item(from, nameData.Str().Value()), "copy"))
	return twin
}

// bodies returns the methods that all the wrappers have, and the given ones, under their dotted names.
func (w wrapper) bodies(own outline.Bodies) outline.Bodies {
	own["__repr__"] = converting("repr")
	own["__len__"] = func(c *outline.Call, args []core.Value) core.Value { return core.Int(c.Len(data(c, args[0]))) }
	own["__contains__"] = func(c *outline.Call, args []core.Value) core.Value {
		item := args[1]
		if w == userString {
			item = w.unwrap(c, item)
		}
		return core.Bool(c.Contains(data(c, args[0]), item))
	}
	if w != userString {
		own["__copy__"] = copyWrapper
		own["__setitem__"] = func(c *outline.Call, args []core.Value) core.Value {
			return c.SetItem(data(c, args[0]), args[1], args[2])
		}
		own["__delitem__"] = func(c *outline.Call, args []core.Value) core.Value { return c.DelItem(data(c, args[0]), args[1]) }
	}
	if w != userDict {
		own["__mul__"] = operator(core.Mul, false, asGiven)
		for name, op := range map[string]core.CompareOp{"lt": core.Lt, "le": core.Le, "eq": core.Eq, "gt": core.Gt, "ge": core.Ge} {
			own["__"+name+"__"] = func(c *outline.Call, args []core.Value) core.Value {
				return c.Compare(data(c, args[0]), op, w.unwrap(c, args[1]))
			}
		}
	}
	named := make(outline.Bodies, len(own))
	for name, body := range own {
		named[string(w)+"."+name] = body
	}
	return named
}

// addEach adds the body that build makes for each of the space-separated names.
func addEach(bodies outline.Bodies, names string, build func(method string) outline.Body) {
	for name := range strings.FieldsSeq(names) {
		bodies[name] = build(name)
	}
}

func userDictBodies() outline.Bodies {
	dictOperand := func(c *outline.Call, _, other core.Value) core.Value {
		if plain := userDict.unwrap(c, other); plain != other || other.Dict() != nil {
			return plain
		}
		return core.NotImplemented
	}
	return userDict.bodies(outline.Bodies{
		"__init__": func(c *outline.Call, args []core.Value) core.Value {
			setData(c, args[0], c.T.NewDict().Value())
			if !args[1].IsNone() {
				c.Method(args[0], "update", args[1])
			}
			if c.Truth(args[2]) {
				c.Method(args[0], "update", args[2])
			}
			return core.None
		},
		"__getitem__": userDictItem,
		"__iter__":    func(c *outline.Call, args []core.Value) core.Value { return c.Iter(data(c, args[0])) },
		"__or__":      operator(core.Or, false, dictOperand),
		"__ror__":     operator(core.Or, true, dictOperand),
		"__ior__":     userDict.unwrapping(inPlace(core.Or, asGiven)),
		"get":         getIfPresent,
		"copy":        userDictCopy,
		"fromkeys": func(c *outline.Call, args []core.Value) core.Value {
			result := c.Call(args[0])
			for key := range c.Each(args[1]) {
				c.SetItem(result, key, args[2])
			}
			return result
		},
	})
}

func userDictItem(c *outline.Call, args []core.Value) core.Value {
	self, key := args[0], args[1]
	switch items := data(c, self); {
	case items.Type() == core.DictType:
		if value := c.Check(items.Dict().Get(c.T, key)); !value.Absent() {
			return value
		}
	case c.Contains(items, key):
		return c.Item(items, key)
	}
	if missing := c.LookupAttr(c.Attr(self, "__class__"), "__missing__"); !missing.Absent() {
		return c.Call(missing, self, key)
	}
	return c.Throw(core.KeyError, key)
}

// userDictCopy fills the copy of a subclass's instance through its own methods.
func userDictCopy(c *outline.Call, args []core.Value) core.Value {
	self := args[0]
	items := data(c, self)
	if self.Type().Value() == c.Global(string(userDict)) {
		return c.New(self, c.Method(items, "copy"))
	}
	setData(c, self, c.T.NewDict().Value())
	twin := c.Call(c.Import("copy", "copy"), self)
	c.Fail(c.T.SetAttr(self, nameData.Str(), items)) // even after an error
	c.Method(twin, "update", self)
	return twin
}

func userListBodies() outline.Bodies {
	listOperand := func(c *outline.Call, self, other core.Value) core.Value {
		if plain := userList.unwrap(c, other); plain != other || other.Is(data(c, self).Type()) {
			return plain
		}
		return c.List(c.Collect(other))
	}
	bodies := outline.Bodies{
		"__init__": func(c *outline.Call, args []core.Value) core.Value {
			var items []core.Value
			if !args[1].IsNone() {
				items = c.Collect(userList.unwrap(c, args[1]))
			}
			return setData(c, args[0], c.List(items))
		},
		"__getitem__": func(c *outline.Call, args []core.Value) core.Value {
			item := c.Item(data(c, args[0]), args[1])
			if args[1].Slice() != nil {
				return c.New(args[0], item)
			}
			return item
		},
		"__add__":  operator(core.Add, false, listOperand),
		"__radd__": operator(core.Add, true, listOperand),
		"__iadd__": inPlace(core.Add, listOperand),
		"__imul__": inPlace(core.Mul, asGiven),
		"copy":     newFromSelf,
		"extend":   userList.unwrapping(forward("extend")),
		"index":    forwardRest("index"),
		"sort":     forwardAll("sort"),
	}
	addEach(bodies, "append clear count insert pop remove reverse", forward)
	return userList.bodies(bodies)
}

func userStringBodies() outline.Bodies {
	asText := func(c *outline.Call, _, other core.Value) core.Value {
		if plain := userString.unwrap(c, other); plain != other || other.Str() != nil {
			return plain
		}
		return c.Run("str", other)
	}
	bodies := outline.Bodies{
		"__init__": func(c *outline.Call, args []core.Value) core.Value {
			return setData(c, args[0], asText(c, args[0], args[1]))
		},
		"__getnewargs__": func(c *outline.Call, args []core.Value) core.Value { return c.T.NewTuple(data(c, args[0])) },
		"__getitem__":    rewrapping(func(c *outline.Call, args []core.Value) core.Value { return c.Item(data(c, args[0]), args[1]) }),
		"__add__":        operator(core.Add, false, asText),
		"__radd__":       operator(core.Add, true, asText),
		"__mod__":        operator(core.Mod, false, asGiven),
		"__rmod__": rewrapping(func(c *outline.Call, args []core.Value) core.Value {
			return c.Binary(core.Mod, c.Run("str", args[1]), args[0])
		}),
		"format": forwardAll("format"),
		"encode": func(c *outline.Call, args []core.Value) core.Value {
			orElse := func(v core.Value, fallback string) core.Value {
				if v.IsNone() {
					return c.T.Text(fallback)
				}
				return v
			}
			return c.Method(data(c, args[0]), "encode", orElse(args[1], "utf-8"), orElse(args[2], "strict"))
		},
	}
	addEach(bodies, "__str__ __int__ __float__ __complex__ __hash__", func(method string) outline.Body {
		return converting(strings.Trim(method, "_"))
	})
	addEach(bodies, "endswith format_map isalnum isalpha isascii isdecimal isdigit isidentifier islower isnumeric "+
		"isprintable isspace istitle isupper join partition rpartition rsplit split splitlines startswith", forward)
	addEach(bodies, "count find index rfind rindex", func(method string) outline.Body { return userString.unwrapping(forward(method)) })
	addEach(bodies, "center ljust rjust translate", func(method string) outline.Body { return rewrapping(forwardRest(method)) })
	addEach(bodies, "capitalize casefold expandtabs lower lstrip removeprefix removesuffix replace rstrip strip swapcase title upper zfill",
		func(method string) outline.Body { return rewrapping(userString.unwrapping(forward(method))) })
	return userString.bodies(bodies)
}
