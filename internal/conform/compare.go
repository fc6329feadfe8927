package conform

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/marshal"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/source"
)

// Compile returns what pyc makes of src, in the terms of [CPython.Compile].
func Compile(t *target.Target, path string, src []byte, level int) Outcome {
	var outcome Outcome
	c, err := pyc.Compile(path, src, pyc.Options{Target: t, Optimize: level, Warn: func(w source.Warning) error {
		outcome.Diagnostics = append(outcome.Diagnostics, Diagnostic{w.Class, w.Message, source.Position{Line: w.Line}})
		return nil
	}})
	if err == nil {
		header := marshal.Header{Target: t, Invalidation: marshal.CheckedHash, Hash: marshal.SourceHash(t, src)}
		if outcome.Pyc, err = new(marshal.Writer).AppendFile(nil, header, c); err == nil {
			return outcome
		}
	}
	e, ok := errors.AsType[*source.Error](err)
	if !ok {
		e = &source.Error{Class: source.ValueError, Message: err.Error()}
	}
	at := source.Position{Line: max(e.Line, 0), Offset: max(e.Offset, 0), EndLine: max(e.EndLine, 0), EndOffset: max(e.EndOffset, 0)}
	return Outcome{Diagnostics: []Diagnostic{{e.Class, e.Message, at}}}
}

// Difference describes how pyc's outcome differs from CPython's, or returns "".
func Difference(want, got Outcome) string {
	switch {
	case want.Pyc == nil:
		return errorDifference(want.Diagnostics[0], got)
	case got.Pyc == nil:
		return fmt.Sprintf("refused: %v", got.Diagnostics)
	case !maps.Equal(setOf(want.Diagnostics), setOf(got.Diagnostics)): // CPython repeats some.
		return fmt.Sprintf("warnings: got %v, want %v", got.Diagnostics, want.Diagnostics)
	case bytes.Equal(want.Pyc, got.Pyc):
		return ""
	}
	wantHeader, wantCode, wantErr := marshal.ReadFile(want.Pyc)
	gotHeader, gotCode, gotErr := marshal.ReadFile(got.Pyc)
	if err := errors.Join(wantErr, gotErr); err != nil {
		return err.Error()
	}
	if gotHeader != wantHeader {
		return "the headers differ"
	}
	if difference := codeDifference(wantCode, gotCode); difference != "" {
		return difference
	}
	// A CPython that does not sort sets does not write the same bytes twice.
	root, _, _ := marshal.Decode(wantHeader.Target, want.Pyc[marshal.HeaderSize:])
	if !wantHeader.Target.SortsSets || showsItsProcess(root, map[string]*marshal.Object{}) {
		return ""
	}
	return "the fields are equal, but not the bytes"
}

func setOf(diagnostics []Diagnostic) map[Diagnostic]bool {
	set := map[Diagnostic]bool{}
	for _, d := range diagnostics {
		set[d] = true
	}
	return set
}

func errorDifference(want Diagnostic, got Outcome) string {
	switch {
	case want.Class == source.RecursionError || want.Class == source.MemoryError || want.Class == "SystemError":
		return "" // a limit or a fault of CPython's, and no rule of the language
	case got.Pyc != nil:
		return fmt.Sprintf("compiled, want %v", want)
	case want.Class != source.SyntaxError && want.Class != source.IndentationError && want.Class != source.TabError:
		return "" // CPython gave up without naming a place, so any refusal will do
	}
	d := got.Diagnostics[0]
	if want.Line == 0 {
		d.Position = want.Position
	} else if want.EndLine == 0 || want.EndOffset == 0 {
		d.EndLine, d.EndOffset = want.EndLine, want.EndOffset
	}
	if d != want {
		return fmt.Sprintf("got %v, want %v", got.Diagnostics[0], want)
	}
	return ""
}

func codeDifference(want, got *code.Code) string {
	where := fmt.Sprintf("%s (line %d): ", want.Qualname, want.FirstLine)
	for field, value := range reflect.ValueOf(*want).Fields() {
		if other := reflect.ValueOf(*got).FieldByIndex(field.Index); field.Name != "Consts" && !reflect.DeepEqual(value.Interface(), other.Interface()) {
			return where + field.Name
		}
	}
	if !slices.Equal(keys(want.Consts), keys(got.Consts)) {
		return where + "Consts"
	}
	for i, value := range want.Consts {
		if inner, ok := value.(*code.Code); ok {
			other, _ := got.Consts[i].(*code.Code)
			if difference := codeDifference(inner, other); difference != "" {
				return difference
			}
		}
	}
	return ""
}

func keys(values []code.Const) []string {
	out := make([]string, len(values))
	for i, value := range values {
		out[i] = key(value)
	}
	return out
}

// key is equal for constants that no program could tell apart, and for any two
// code objects.
func key(value code.Const) string {
	switch v := value.(type) {
	case *code.Code:
		return "code"
	case code.Tuple:
		return fmt.Sprint("tuple", keys(v))
	case code.FrozenSet:
		if slices.ContainsFunc(v, func(item code.Const) bool { _, isInt := item.(code.Int); return !isInt }) {
			return fmt.Sprint("set", slices.Sorted(slices.Values(keys(v))))
		}
		return fmt.Sprint("set", keys(v.IterationOrder()))
	case code.Slice:
		return fmt.Sprint("slice", keys([]code.Const{v.Start, v.Stop, v.Step}))
	case code.Float:
		return fmt.Sprint("float", math.Float64bits(float64(v)))
	case code.Complex:
		return fmt.Sprint("complex", key(code.Float(real(v))), key(code.Float(imag(v))))
	default:
		return fmt.Sprintf("%T%q", v, fmt.Sprint(v))
	}
}

// showsItsProcess reports whether CPython split equal frozensets, or a class's
// qualified name from its constant. It does so only when its process had
// interned one of the strings before, which pyc does not imitate.
func showsItsProcess(o *marshal.Object, sets map[string]*marshal.Object) bool {
	switch o.Kind {
	case marshal.FrozenSet:
		first, seen := sets[key(o.Value)]
		sets[key(o.Value)] = o
		return seen && first != o
	case marshal.Code:
		const constsField, qualnameField = 1, 7
		consts, qualname := o.Items[constsField].Items, o.Items[qualnameField]
		if len(consts) > 0 && qualname.Interned && strings.Contains(qualname.Text, ".") && consts[0].Text == qualname.Text && consts[0] != qualname {
			return true
		}
	}
	return slices.ContainsFunc(o.Items, func(item *marshal.Object) bool { return showsItsProcess(item, sets) })
}
