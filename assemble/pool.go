package assemble

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/pyc/pyc/code"
)

// A Pool is the constants of one code object, without repeats. Constants are
// the same only if nothing tells them apart: 1, 1.0 and True differ, and so do
// 0.0 and -0.0. A NaN equals nothing, so each has an entry of its own.
type Pool struct {
	values []code.Const
	// Past a few values, the pool is indexed: strings as they are, and the rest by key.
	indexed int
	strings map[code.Str]int
	others  map[string]int
	key     []byte
}

// maxScannedPool is the size up to which a scan beats a map.
const maxScannedPool = 24

func (p *Pool) reset() {
	clear(p.values)
	p.values, p.indexed, p.strings, p.others = p.values[:0], 0, nil, nil
}

// At returns the constant with index i.
func (p *Pool) At(i int) code.Const { return p.values[i] }

// Contains reports whether value has been added.
func (p *Pool) Contains(value code.Const) bool { return p.find(value) >= 0 }

// Add returns the index of value, which it adds if it is new.
func (p *Pool) Add(value code.Const) int {
	i := p.find(value)
	if i < 0 {
		i = len(p.values)
		p.values = append(p.values, value)
	}
	return i
}

func (p *Pool) find(value code.Const) int {
	if len(p.values) <= maxScannedPool {
		return p.scan(value)
	}
	if p.strings == nil {
		p.strings, p.others = map[code.Str]int{}, map[string]int{}
	}
	for ; p.indexed < len(p.values); p.indexed++ {
		if s, isString := p.values[p.indexed].(code.Str); isString {
			p.strings[s] = p.indexed
		} else if p.setKey(p.values[p.indexed]) {
			p.others[string(p.key)] = p.indexed
		}
	}
	i, found := 0, false
	if s, isString := value.(code.Str); isString {
		i, found = p.strings[s]
	} else if p.setKey(value) {
		i, found = p.others[string(p.key)]
	}
	if !found {
		return -1
	}
	return i
}

func (p *Pool) scan(value code.Const) int {
	switch value := value.(type) {
	case code.Str:
		return indexOf(p.values, value)
	case code.Int:
		return indexOf(p.values, value)
	case code.NoneType:
		return indexOf(p.values, value)
	case *code.Code:
		return indexOf(p.values, value)
	}
	return slices.IndexFunc(p.values, func(other code.Const) bool { return sameConstant(value, other) })
}

func indexOf[T comparable](values []code.Const, value T) int {
	for i, other := range values {
		if other, ok := other.(T); ok && other == value {
			return i
		}
	}
	return -1
}

func sameConstant(a, b code.Const) bool {
	switch a := a.(type) {
	case code.Bool, code.Int, code.Str, code.Bytes, code.NoneType, code.EllipsisType, *code.Code:
		return a == b
	case code.Float:
		b, ok := b.(code.Float)
		return ok && a == b && math.Signbit(float64(a)) == math.Signbit(float64(b))
	case code.Tuple:
		b, ok := b.(code.Tuple)
		return ok && slices.EqualFunc(a, b, sameConstant)
	}
	keyA, okA := AppendKey(nil, a)
	keyB, okB := AppendKey(nil, b)
	return okA && okB && string(keyA) == string(keyB)
}

func (p *Pool) setKey(value code.Const) (ok bool) {
	p.key, ok = AppendKey(p.key[:0], value)
	return ok
}

// AppendKey appends bytes that are equal for two constants only if a [Pool]
// takes them for the same. It reports false for one that equals nothing.
func AppendKey(key []byte, value code.Const) ([]byte, bool) {
	switch value := value.(type) {
	case code.Str:
		return appendText(key, 's', string(value)), true
	case code.Bytes:
		return appendText(key, 'b', string(value)), true
	case code.Int:
		return binary.AppendVarint(append(key, 'i'), int64(value)), true
	case code.BigInt:
		return appendText(key, 'l', value.Text(16)), true
	case code.Float:
		return binary.LittleEndian.AppendUint64(append(key, 'f'), math.Float64bits(float64(value))), !math.IsNaN(float64(value))
	case code.Complex:
		return appendKeys(key, 'j', code.Float(real(value)), code.Float(imag(value)))
	case code.Tuple:
		return appendKeys(key, '(', value...)
	case code.Slice:
		return appendKeys(key, ':', value.Start, value.Stop, value.Step)
	case code.FrozenSet:
		return appendSetKey(key, value)
	case *code.Code:
		return fmt.Appendf(key, "c%p;", value), true
	case code.Bool:
		return fmt.Append(key, value), true
	case code.EllipsisType:
		return append(key, '.'), true
	}
	return append(key, 'N'), true
}

func appendText(key []byte, kind byte, text string) []byte {
	return append(binary.AppendUvarint(append(key, kind), uint64(len(text))), text...)
}

func appendKeys(key []byte, kind byte, items ...code.Const) ([]byte, bool) {
	key = append(key, kind)
	for _, item := range items {
		var ok bool
		if key, ok = AppendKey(key, item); !ok {
			return key, false
		}
	}
	return append(key, ')'), true
}

func appendSetKey(key []byte, set code.FrozenSet) ([]byte, bool) {
	items := make([]string, len(set))
	for i, item := range set {
		itemKey, ok := AppendKey(nil, item)
		if !ok {
			return key, false
		}
		items[i] = string(itemKey)
	}
	slices.Sort(items)
	key = append(key, '{')
	for _, item := range items {
		key = append(key, item...)
	}
	return append(key, '}'), true
}
