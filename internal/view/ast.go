package view

import (
	"encoding/json"
	"io"
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser/ast"
)

// WriteTreeJSON prints a syntax tree as JSON, with positions. Each node, operator
// and context is an object whose "_type" is its class in Python's ast module. A
// constant that JSON cannot hold is an object with its "_type" and its "repr".
func WriteTreeJSON(w io.Writer, root ast.Node, t *target.Target) error {
	e := treeEncoder{options: ast.DumpOptions{Target: t, Attributes: true, ShowEmpty: true}}
	e.value(root)
	_, err := w.Write(append(e.out, '\n'))
	return err
}

// A treeEncoder keeps fields in order, and has no limit on depth, unlike encoding/json.
type treeEncoder struct {
	options ast.DumpOptions
	out     []byte
}

func (e *treeEncoder) value(value any) {
	switch value := value.(type) {
	case ast.Node:
		e.object(value.Class().Name, ast.Entries(value, e.options)...)
	case ast.Enum:
		e.object(value.String())
	case []any:
		e.out = append(e.out, '[')
		for i, item := range value {
			if i > 0 {
				e.out = append(e.out, ',')
			}
			e.value(item)
		}
		e.out = append(e.out, ']')
	case int:
		e.out = strconv.AppendInt(e.out, int64(value), 10)
	case string:
		quoted, _ := json.Marshal(value) // cannot fail
		e.out = append(e.out, quoted...)
	case nil, code.NoneType:
		e.out = append(e.out, "null"...)
	case code.Const:
		e.constant(value)
	}
}

func (e *treeEncoder) object(class string, entries ...ast.Entry) {
	e.out = strconv.AppendQuote(append(e.out, `{"_type":`...), class)
	for _, entry := range entries {
		e.out = append(strconv.AppendQuote(append(e.out, ','), entry.Name), ':')
		e.value(entry.Value)
	}
	e.out = append(e.out, '}')
}

func (e *treeEncoder) constant(c code.Const) {
	repr, class := code.Repr(c, e.options.Target), ""
	switch c := c.(type) {
	case code.Bool:
		repr = strconv.FormatBool(bool(c))
	case code.Str:
		if utf8.ValidString(string(c)) {
			e.value(string(c))
			return
		}
		class = "str" // it has a lone surrogate
	case code.Float:
		if math.IsInf(float64(c), 0) {
			class = "float"
		}
	case code.Bytes:
		class = "bytes"
	case code.Complex:
		class = "complex"
	case code.EllipsisType:
		class = "ellipsis"
	}
	if class == "" {
		e.out = append(e.out, repr...)
	} else {
		e.object(class, ast.Entry{Name: "repr", Value: repr})
	}
}
