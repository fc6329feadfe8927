// Package locale is the _locale module. The only locale is C, with UTF-8 as its encoding.
package locale

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

type call = osconv.Call

var errorType = core.PlanException("locale.Error", &core.ExceptionType)

var categories = []string{"LC_CTYPE", "LC_NUMERIC", "LC_TIME", "LC_COLLATE", "LC_MONETARY", "LC_MESSAGES", "LC_ALL"}

// Module defines the _locale module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "_locale",
		Types: []*core.Type{errorType},
		Funcs: []core.Def{
			osconv.Func("getencoding()", func(c *call) core.Value { return c.T.Text("UTF-8") }),
			osconv.Func("localeconv()", conventions),
			osconv.Func("nl_langinfo(key: int, /)", func(c *call) core.Value {
				if all := facts(); c.N(0) >= 0 && c.N(0) < len(all) {
					return c.T.Text(all[c.N(0)].value)
				}
				return c.Raise(core.ValueError, "unsupported langinfo constant")
			}),
			osconv.Func("setlocale(category: int, locale: str|None = None, /)", setLocale),
			osconv.Func("strcoll(os1: str, os2: str, /)", func(c *call) core.Value {
				return core.Int(strings.Compare(collationKey(c, 0), collationKey(c, 1)))
			}),
			osconv.Func("strxfrm(string: str, /)", func(c *call) core.Value { return c.T.Text(collationKey(c, 0)) }),
		},
		Init: func(t *core.Thread, m *core.Module) error {
			m.Set(t, "CHAR_MAX", core.Int(math.MaxInt8))
			for i, name := range categories {
				m.Set(t, name, core.Int(i))
			}
			for i, f := range facts() {
				m.Set(t, f.name, core.Int(i))
			}
			return nil
		},
	}
}

func collationKey(c *call, i int) string {
	key := c.Args[i].Str().String()
	if strings.IndexByte(key, 0) >= 0 {
		c.Raise(core.ValueError, "embedded null character")
	}
	return key
}

func setLocale(c *call) core.Value {
	if c.N(0) < 0 || c.N(0) >= len(categories) {
		return c.Raise(errorType, "locale query failed")
	}
	if c.Args[1].Given() {
		switch name := c.Text(c.Args[1]); strings.ToUpper(name) {
		case "", "C", "POSIX":
		case "C.UTF-8", "C.UTF8":
			return c.Args[1]
		default:
			return c.Raise(errorType, "unsupported locale setting")
		}
	}
	return c.T.Text("C")
}

func conventions(c *call) core.Value {
	all := c.T.NewDict()
	set := func(names string, value func() core.Value) {
		for name := range strings.FieldsSeq(names) {
			all.SetStr(c.T.Intern(name), value())
		}
	}
	set("int_curr_symbol currency_symbol mon_decimal_point mon_thousands_sep positive_sign negative_sign thousands_sep",
		func() core.Value { return core.EmptyStr })
	set("int_frac_digits frac_digits p_cs_precedes p_sep_by_space n_cs_precedes n_sep_by_space p_sign_posn n_sign_posn",
		func() core.Value { return core.Int(math.MaxInt8) })
	set("mon_grouping grouping", func() core.Value { return c.T.NewList(nil).Value() })
	set("decimal_point", func() core.Value { return c.T.Text(".") })
	return all.Value()
}

// A fact is an answer of nl_langinfo. Its key is its place among the facts.
type fact struct{ name, value string }

func facts() []fact {
	all := []fact{
		{"CODESET", "UTF-8"}, {"RADIXCHAR", "."}, {"THOUSEP", ""}, {"CRNCYSTR", "-"}, {"YESEXPR", "^[yY]"}, {"NOEXPR", "^[nN]"},
		{"D_T_FMT", "%a %b %e %H:%M:%S %Y"}, {"D_FMT", "%m/%d/%y"}, {"T_FMT", "%H:%M:%S"}, {"T_FMT_AMPM", "%I:%M:%S %p"},
		{"AM_STR", "AM"}, {"PM_STR", "PM"}, {"ERA", ""}, {"ERA_D_FMT", ""}, {"ERA_D_T_FMT", ""}, {"ERA_T_FMT", ""}, {"ALT_DIGITS", ""},
	}
	add := func(kind string, n int, name string) {
		key := kind + "_" + strconv.Itoa(n)
		all = append(all, fact{key, name}, fact{"AB" + key, name[:3]})
	}
	for day := time.Sunday; day <= time.Saturday; day++ {
		add("DAY", int(day)+1, day.String())
	}
	for month := time.January; month <= time.December; month++ {
		add("MON", int(month), month.String())
	}
	return all
}
