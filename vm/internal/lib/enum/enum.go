// Package enum is the enum module.
//
// Other libraries read and write the _sunder_ attributes of enumerations, so
// all state is kept in those, and none on the Go side.
package enum

import (
	_ "embed"
	"iter"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

//go:embed enum.py
var source string

// Module defines the enum module.
func Module() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "enum", Source: source, Lazy: true, Bodies: func() outline.Bodies {
		return outline.Bodies{
			"_is_descriptor": func(c *outline.Call, args []core.Value) core.Value { return core.Bool(isDescriptor(c, args[0])) },
			"_is_dunder":     func(c *outline.Call, args []core.Value) core.Value { return core.Bool(isDunder(c.Text(args[0]))) },
			"_is_sunder":     func(c *outline.Call, args []core.Value) core.Value { return core.Bool(isSunder(c.Text(args[0]))) },
			"_is_private": func(c *outline.Call, args []core.Value) core.Value {
				return core.Bool(isPrivate(c.Text(args[0]), c.Text(args[1])))
			},

			"EnumDict.__init__":    initNamespace,
			"EnumDict.__setitem__": setInNamespace,
			"EnumDict.update":      updateNamespace,

			"EnumType.__prepare__":                  prepare,
			"EnumType.__new__":                      newClass,
			"EnumType._check_for_existing_members_": checkExtensible,
			"EnumType._get_mixins_":                 mixins,
			"EnumType._find_data_type_":             dataType,
			"EnumType._find_data_repr_":             dataRepr,
			"EnumType._find_new_":                   findNew,

			"EnumType.__call__":          callClass,
			"EnumType._create_":          create,
			"EnumType._convert_":         convert,
			"_old_convert_":              oldConvert,
			"_simple_enum.convert_class": convertClass,
			"_make_class_unpicklable":    makeUnpicklable,

			"_proto_member.__set_name__": makeMember,
			"EnumType._add_member_":      addMember,
			"EnumType.__contains__":      hasMember,
			"EnumType.__setattr__":       setClassAttr,
			"EnumType.__delattr__":       deleteClassAttr,
			"Enum.__new__":               lookUp,
			"Enum._add_value_alias_":     addValueAlias,
			"Enum._generate_next_value_": nextValue,
			"StrEnum.__new__":            newStrMember,
			"property.__get__":           getProperty,
			"property.__set__":           changeProperty("fset", "set"),
			"property.__delete__":        changeProperty("fdel", "delete"),

			"Flag._generate_next_value_": nextFlag,
			"Flag._missing_":             composeFlag,
			"Flag._get_value":            bitsOf,
			"Flag.__contains__":          hasFlags,
			"Flag.__or__":                combineFlags(core.Or),
			"Flag.__and__":               combineFlags(core.And),
			"Flag.__xor__":               combineFlags(core.Xor),
			"Flag.__invert__":            invertFlags,
			"show_flag_values":           func(c *outline.Call, args []core.Value) core.Value { return c.List(splitBits(c, args[0])) },
			"bin":                        binary,

			"EnumType.__dir__":  classDir,
			"Enum.__dir__":      memberDir,
			"_signature":        signature,
			"global_enum":       makeGlobal,
			"global_flag_repr":  globalFlagRepr,
			"unique":            unique,
			"verify.__call__":   verify,
			"_test_simple_enum": compareEnums,
		}
	}})
}

// isWrapped reports whether a name has exactly so many underscores at each end.
func isWrapped(name string, underscores int) bool {
	inner := strings.Trim(name, "_")
	return inner != "" && len(name) == len(inner)+2*underscores && strings.HasPrefix(name[underscores:], inner)
}

func isSunder(name string) bool { return isWrapped(name, 1) }
func isDunder(name string) bool { return isWrapped(name, 2) }

// isPrivate reports whether the compiler has mangled a name inside a class.
func isPrivate(class, name string) bool {
	rest, found := strings.CutPrefix(name, "_"+class+"__")
	return found && rest != "" && !strings.HasSuffix(name, "__")
}

func isPartial(v core.Value) bool {
	return slices.ContainsFunc(v.Type().MRO, func(typ *core.Type) bool { return typ.Name == "functools.partial" })
}

func isDescriptor(c *outline.Call, v core.Value) bool {
	return !isPartial(v) && (c.HasAttr(v, "__get__") || c.HasAttr(v, "__set__") || c.HasAttr(v, "__delete__"))
}

func isInt(v core.Value) bool { return v.Is(core.IntType) }

// derives reports whether cls is a subclass of a global, which is None until that class is made.
func derives(c *outline.Call, cls core.Value, global string) bool {
	typ, base := cls.AsType(), c.Made(global).AsType()
	return typ != nil && base != nil && typ.IsSubtype(base)
}

func nameOf(c *outline.Call, cls core.Value) string { return c.Text(c.Attr(cls, "__name__")) }

func mroOf(c *outline.Call, cls core.Value) []core.Value { return c.Collect(c.Attr(cls, "__mro__")) }

// members iterates over the names and members of an enumeration, with aliases.
func members(c *outline.Call, cls core.Value) iter.Seq2[core.Value, core.Value] {
	return c.Entries(c.Attr(cls, "_member_map_"))
}

// splitNames splits a str of names at commas and spaces. Anything else is a sequence of names already.
func splitNames(c *outline.Call, names core.Value) core.Value {
	if names.Str() == nil {
		return c.List(c.Collect(names))
	}
	return c.Method(c.Method(names, "replace", c.T.Text(","), c.T.Text(" ")), "split")
}
