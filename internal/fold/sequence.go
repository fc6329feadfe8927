package fold

import (
	"math"
	"slices"
	"strings"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/internal/text"
)

// CPython's limits on the result of repeating a sequence.
const (
	maxChars       = 4096
	maxItems       = 256
	maxNestedItems = 1024
)

// CPython has no limit on joining, so a long chain of repeated sequences takes
// it gigabytes. Past these sizes the chain is left for run time.
const (
	maxJoinedBytes = 1 << 20
	maxJoinedItems = 1 << 16
)

func concatenate(x, y code.Const) (code.Const, bool) {
	switch x := x.(type) {
	case code.Str:
		if y, ok := y.(code.Str); ok && len(x)+len(y) <= maxJoinedBytes {
			return x + y, true
		}
	case code.Bytes:
		if y, ok := y.(code.Bytes); ok && len(x)+len(y) <= maxJoinedBytes {
			return x + y, true
		}
	case code.Tuple:
		if y, ok := y.(code.Tuple); ok && len(x)+len(y) <= maxJoinedItems {
			return slices.Concat(x, y), true
		}
	}
	return nil, false
}

func repeat(sequence, count code.Const) (code.Const, bool) {
	n, ok := smallInt(count)
	if !ok {
		return nil, false
	}
	if !Truth(sequence) {
		n = 0
	}
	fits := func(length, limit int) bool { return n == 0 || n > 0 && int64(length) <= int64(limit)/n }
	switch s := sequence.(type) {
	case code.Str:
		if fits(text.Len(string(s)), maxChars) {
			return code.Str(strings.Repeat(string(s), int(n))), true
		}
	case code.Bytes:
		if fits(len(s), maxChars) {
			return code.Bytes(strings.Repeat(string(s), int(n))), true
		}
	case code.Tuple:
		if fits(len(s), maxItems) && fits(countNested(s, 0), maxNestedItems) {
			return slices.Repeat(s, int(n)), true
		}
	}
	return nil, false
}

// countNested adds the items of t at every depth to total, and stops past the limit.
func countNested(t code.Tuple, total int) int {
	total += len(t)
	for _, item := range t {
		if total > maxNestedItems {
			break
		}
		if inner, ok := item.(code.Tuple); ok {
			total = countNested(inner, total)
		}
	}
	return total
}

// Subscript returns x[index]. The index may be a [code.Slice].
func Subscript(_ *target.Target, x, index code.Const) (code.Const, bool) {
	_, isSlice := index.(code.Slice)
	switch x := x.(type) {
	case code.Str:
		var chars []rune
		for _, r := range text.Runes(string(x)) {
			chars = append(chars, r)
		}
		chars, ok := selectItems(chars, index)
		var out []byte
		for _, r := range chars {
			out = text.AppendRune(out, r)
		}
		return code.Str(out), ok
	case code.Bytes:
		items, ok := selectItems([]byte(x), index)
		if ok && !isSlice {
			return code.Int(items[0]), true
		}
		return code.Bytes(items), ok
	case code.Tuple:
		items, ok := selectItems(x, index)
		if ok && !isSlice {
			return items[0], true
		}
		return code.Tuple(items), ok
	}
	return nil, false
}

// selectItems returns what an index or a slice picks.
func selectItems[T any](items []T, index code.Const) ([]T, bool) {
	slice, ok := index.(code.Slice)
	if !ok {
		i, ok := smallInt(index)
		if i < 0 {
			i += int64(len(items))
		}
		if !ok || i < 0 || i >= int64(len(items)) {
			return nil, false
		}
		return items[i : i+1], true
	}
	step, stepOK := sliceBound(slice.Step, 1)
	from, to := -math.MaxInt, math.MaxInt
	if step < 0 {
		from, to = to, from
	}
	start, startOK := sliceBound(slice.Start, from)
	stop, stopOK := sliceBound(slice.Stop, to)
	if !stepOK || !startOK || !stopOK || step == 0 {
		return nil, false
	}
	first, _, count := num.ClampSlice(start, stop, step, len(items))
	picked := make([]T, count)
	for i := range picked {
		picked[i] = items[first+i*step]
	}
	return picked, true
}

func sliceBound(x code.Const, missing int) (int, bool) {
	switch x := x.(type) {
	case code.NoneType:
		return missing, true
	case code.BigInt:
		return x.Sign() * math.MaxInt, true
	}
	n, ok := smallInt(x)
	return int(min(max(n, -math.MaxInt), math.MaxInt)), ok
}
