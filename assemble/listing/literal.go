package listing

// The spelling of constants and names in assembler text, in both directions.

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/internal/text"
)

// A speller writes constants so that two have the same spelling only if
// nothing in a .pyc would tell them apart.
type speller struct {
	target *target.Target
	idOf   func(*code.Code) string
}

const quietNaN = 0x7ff8 << 48

func (s speller) constant(c code.Const) string {
	switch c := c.(type) {
	case code.Float:
		return s.float(float64(c))
	case code.Complex:
		if imaginary := s.float(imag(c)); math.Float64bits(real(c)) == 0 && !strings.Contains(imaginary, "(") {
			return strings.TrimSuffix(imaginary, ".0") + "j"
		}
		return "complex(" + s.float(real(c)) + ", " + s.float(imag(c)) + ")"
	case code.Tuple:
		if len(c) == 1 {
			return "(" + s.list(c) + ",)"
		}
		return "(" + s.list(c) + ")"
	case code.FrozenSet:
		return "{" + s.list(c) + "}"
	case code.Slice:
		return "slice(" + s.list([]code.Const{c.Start, c.Stop, c.Step}) + ")"
	case *code.Code:
		return "code(" + s.idOf(c) + ")"
	default:
		return code.Repr(c, s.target)
	}
}

func (s speller) list(items []code.Const) string {
	spelled := make([]string, len(items))
	for i, item := range items {
		spelled[i] = s.constant(item)
	}
	return strings.Join(spelled, ", ")
}

func (speller) float(f float64) string {
	const sign = 1 << 63
	switch bits := math.Float64bits(f); {
	case bits == quietNaN|sign:
		return "float('-nan')"
	case math.IsInf(f, 0) || bits == quietNaN:
		return "float('" + num.FloatRepr(f) + "')"
	case math.IsNaN(f):
		return fmt.Sprintf("floatbits(%#x)", bits)
	default:
		return num.FloatRepr(f)
	}
}

// name leaves a name bare if it is one word.
func (s speller) name(name string) string {
	bare := name != "" && !unicode.IsDigit(rune(name[0])) && !strings.ContainsFunc(name, func(r rune) bool {
		return r != '_' && r != '.' && !unicode.IsLetter(r) && (r < '0' || r > '9')
	})
	if bare {
		return name
	}
	return s.constant(code.Str(name))
}

func (s speller) names(names []string) []string {
	spelled := make([]string, len(names))
	for i, name := range names {
		spelled[i] = s.name(name)
	}
	return spelled
}

var namedConstants = map[string]code.Const{
	"None": code.None, "True": code.Bool(true), "False": code.Bool(false), "Ellipsis": code.Ellipsis, "...": code.Ellipsis,
}

// constant returns the value that o spells. It asks codeOf for each code(ID).
func (o *operand) constant(codeOf func(id *operand) *code.Code) code.Const {
	all := func(operands []*operand) []code.Const {
		values := make([]code.Const, len(operands))
		for i, item := range operands {
			values[i] = item.constant(codeOf)
		}
		return values
	}
	switch {
	case o.Number != "":
		return o.numeral()
	case strings.HasPrefix(o.String, "b"):
		return code.Bytes(o.bytes())
	case o.String != "":
		return code.Str(o.name())
	case o.Tuple != nil:
		return code.Tuple(all(o.Tuple.Items))
	case o.Set != nil:
		return code.FrozenSet(all(o.Set.Items))
	case o.Call == nil:
		if value, ok := namedConstants[o.Word]; ok {
			return value
		}
	case o.Word == "code":
		return codeOf(o.arguments(1)[0])
	case o.Word == "slice":
		parts := all(o.arguments(3))
		return code.Slice{Start: parts[0], Stop: parts[1], Step: parts[2]}
	case o.Word == "complex":
		parts := o.arguments(2)
		return code.Complex(complex(parts[0].float(), parts[1].float()))
	case o.Word == "float", o.Word == "floatbits":
		return code.Float(o.float())
	}
	o.failf("expected a constant, such as 1, 'text', None, (1, 2) or code(ID)")
	return nil
}

func (o *operand) numeral() code.Const {
	small, large, err := num.ParseInt(o.Number, 0, num.MaxDigits)
	switch {
	case err == nil && large != nil:
		return code.NewInt(large)
	case err == nil:
		return code.Int(small)
	case strings.HasSuffix(o.Number, "j"):
		return code.Complex(complex(0, o.parseFloat(strings.TrimSuffix(o.Number, "j"))))
	case !strings.ContainsAny(o.Number, ".eE"):
		o.failf("bad integer: %v", err)
	}
	return code.Float(o.parseFloat(o.Number))
}

func (o *operand) float() float64 {
	switch {
	case o.Call != nil && o.Word == "floatbits":
		return math.Float64frombits(o.arguments(1)[0].integer(math.MaxUint64))
	case o.Call != nil && o.Word == "float":
		return o.parseFloat(o.arguments(1)[0].name())
	default:
		return o.parseFloat(o.Number)
	}
}

func (o *operand) parseFloat(s string) float64 {
	f, ok := num.ParseFloat(s)
	if !ok {
		o.failf("expected a number")
	}
	if math.IsNaN(f) {
		return math.Copysign(math.Float64frombits(quietNaN), f)
	}
	return f
}

// unquote returns the contents of a string or bytes token.
func unquote(token string, at place) string {
	token, isBytes := strings.CutPrefix(token, "b")
	rest := token[1 : len(token)-1]
	if isBytes && !text.IsASCII(rest) {
		at.failf(`bytes hold only ASCII: write the rest as \xHH`)
	}
	var value []byte
	for {
		plain, escape, found := strings.Cut(rest, `\`)
		if value = append(value, plain...); !found {
			return string(value)
		}
		r, size := unescape(escape, at)
		switch {
		case !isBytes:
			value = text.AppendRune(value, r)
		case size > len("xHH"):
			at.failf(`bytes have no \%c escape`, escape[0])
		default:
			value = append(value, byte(r))
		}
		rest = escape[size:]
	}
}

// unescape reads what follows a backslash.
func unescape(s string, at place) (r rune, size int) {
	if i := strings.IndexByte(`\'"nrt`, s[0]); i >= 0 {
		return rune("\\'\"\n\r\t"[i]), 1
	}
	if i := strings.IndexByte("xuU", s[0]); i >= 0 && len(s) > 2<<i {
		size = 1 + 2<<i
		if n, err := strconv.ParseUint(s[1:size], 16, 32); err == nil && n <= utf8.MaxRune {
			return rune(n), size
		}
	}
	at.failf(`bad escape: the escapes are \\ \' \" \n \r \t \xHH \uHHHH and \UHHHHHHHH`)
	return 0, 0
}
