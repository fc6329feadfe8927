package fractions

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/fmtspec"
	"github.com/pyc/pyc/vm/internal/types/numbers"
)

// A Fraction takes either a spec with no type, or one for floats. It is stricter about zeros than they are.
var validSpec = core.Lazy[*regexp.Regexp]{Make: func() *regexp.Regexp {
	return regexp.MustCompile(`^(?s:.?[<>=^])?[-+ ]?(?:#?(?:0|[1-9]\d*)?[,_]?|z?#?0?(?:0|[1-9]\d*)?[,_]?(?:\.(?:0|[1-9]\d*))?[eEfFgG%])$`)
}}

var alignedAndZeroPadded = core.Lazy[*regexp.Regexp]{Make: func() *regexp.Regexp { return regexp.MustCompile(`^(?s:.?[<>=^])[-+ ]?z?#?0\d`) }}

func format(c *calc, args []core.Value) core.Value {
	source, r := args[1].Str().String(), ratioOf(args[0])
	if !validSpec.Get().MatchString(source) || alignedAndZeroPadded.Get().MatchString(source) {
		return c.Raise(core.ValueError, "Invalid format specifier %s for object of type '%s'", args[1], args[0].Type().ShortName())
	}
	var spec fmtspec.Spec
	err := spec.Parse(c.T, source, args[0])
	if c.Fail(err); err != nil {
		return core.None
	}
	negative := numbers.Sign(r.top) < 0
	r.top = c.exact(c.T.Abs(r.top))
	var whole, rest string
	if spec.Type != 0 {
		whole, rest = c.decimal(&spec, r)
		mantissa, _, _ := strings.Cut(strings.ToLower(whole+rest), "e")
		negative = negative && !(spec.PositiveZero && strings.Trim(mantissa, "0.%") == "")
	} else if whole = c.Text(r.top); r.bottom != core.Int(1) || spec.Alternate {
		plain := fmtspec.Spec{Grouping: spec.Grouping}
		rest = string(plain.AppendNumber([]byte{'/'}, false, "", []byte(c.Text(r.bottom)), nil))
	}
	return c.T.TextFromBytes(spec.AppendNumber(nil, negative, "", []byte(whole), []byte(rest)))
}

// decimal spells a ratio that is not negative as a float would be spelled, in two parts.
func (c *calc) decimal(spec *fmtspec.Spec, r ratio) (whole, rest string) {
	places, suffix := spec.Precision, ""
	if places < 0 {
		places = 6
	}
	var digits string
	switch spec.Type {
	case '%':
		digits, suffix = c.digits(r, places+2), "%"
	case 'f', 'F':
		digits = c.digits(r, places)
	default:
		general := spec.Type == 'g' || spec.Type == 'G'
		if general {
			places = max(places-1, 0)
		}
		var exp int
		if digits, exp = c.figures(r, places+1); general && -4 <= exp && exp <= places {
			places -= exp
		} else {
			suffix = fmt.Sprintf("%c%+03d", spec.Type&0x20|'E', exp)
		}
	}
	if c.Err != nil {
		return "", ""
	}
	digits = strings.Repeat("0", max(places+1-len(digits), 0)) + digits
	whole, rest = digits[:len(digits)-places], digits[len(digits)-places:]
	if spec.Type|0x20 == 'g' && !spec.Alternate {
		rest = strings.TrimRight(rest, "0")
	}
	if rest != "" || spec.Alternate {
		rest = "." + rest
	}
	return whole, rest + suffix
}

// digits rounds r * 10**places to an integer.
func (c *calc) digits(r ratio, places int) string {
	return c.Text(nearest(c, c.scaled(r, core.Int(places))))
}

// figures rounds r to a number of significant digits, and returns the power of ten of the first.
func (c *calc) figures(r ratio, count int) (digits string, exp int) {
	if r.top == core.Int(0) {
		return "0", 0
	}
	exp = len(c.Text(r.top)) - len(c.Text(r.bottom))
	if unit := c.scaled(r, core.Int(-exp)); numbers.CompareInts(unit.top, unit.bottom) < 0 {
		exp--
	}
	if digits = c.digits(r, count-1-exp); len(digits) > count {
		return digits[:count], exp + 1
	}
	return digits, exp
}
