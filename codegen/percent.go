package codegen

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

// stringField matches, after its %, a field that an f-string can do the work of:
// its flags, width, precision and conversion.
var stringField = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([-+ #0]*)([1-9][0-9]?)?(\.[0-9]{0,2})?([sra])`)
})

// percentFormat returns the f-string that equals e, if e is a format with only
// %s, %r and %a applied to a tuple display; otherwise nil.
func (s *simplifier) percentFormat(e *ast.BinOp) *ast.JoinedStr {
	if e.Op != ast.Modulo || !s.target.FormatsWithFStrings {
		return nil
	}
	left, isConstant := e.Left.(*ast.Constant)
	right, isTuple := e.Right.(*ast.Tuple)
	if !isConstant || !isTuple || slices.ContainsFunc(right.Elts, isStarred) {
		return nil
	}
	format, isText := left.Value.(code.Str)
	if !isText {
		return nil
	}

	joined := &ast.JoinedStr{Span: e.Span}
	for rest, values := string(format), right.Elts; ; values = values[1:] {
		var text string
		var more bool
		if text, rest, more = cutField(rest); text != "" {
			joined.Values = append(joined.Values, &ast.Constant{Span: source.NoSpan, Value: code.Str(text)})
		}
		if !more && len(values) == 0 {
			return joined
		}
		if !more || len(values) == 0 {
			return nil
		}
		field, length := formatField(rest, values[0])
		if field == nil {
			return nil
		}
		joined.Values, rest = append(joined.Values, field), rest[length:]
	}
}

// cutField returns the text before the first field, with each "%%" as "%", and what follows that field's %.
func cutField(format string) (text, rest string, found bool) {
	for from := 0; ; from += 2 {
		next := strings.IndexByte(format[from:], '%')
		if next < 0 {
			return strings.ReplaceAll(format, "%%", "%"), "", false
		}
		if from += next; !strings.HasPrefix(format[from:], "%%") {
			return strings.ReplaceAll(format[:from], "%%", "%"), format[from+1:], true
		}
	}
}

// formatField returns value formatted as the field that starts format says, and that field's length.
func formatField(format string, value ast.Expr) (*ast.FormattedValue, int) {
	field := &ast.FormattedValue{Span: value.Pos(), Value: value}
	if format != "" && conversionNumber(int(format[0])) != 0 {
		field.Conversion = int(format[0])
		return field, 1
	}
	parts := stringField().FindStringSubmatch(format)
	if parts == nil {
		return nil, 0
	}
	flags, spec, precision := parts[1], parts[2], parts[3]
	if spec != "" && !strings.Contains(flags, "-") {
		spec = ">" + spec
	}
	if precision != "" {
		digits, _ := strconv.Atoi("0" + precision[1:])
		spec += "." + strconv.Itoa(digits)
	}
	field.Conversion = int(parts[4][0])
	if spec != "" {
		field.FormatSpec = &ast.Constant{Span: source.NoSpan, Value: code.Str(spec)}
	}
	return field, len(parts[0])
}
