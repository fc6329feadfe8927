package marshal

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/slab"
	"github.com/pyc/pyc/internal/text"
)

// ErrTruncated is the error for data that ends inside an object.
var ErrTruncated = errors.New("marshal data too short")

// Errors for data that ends, or holds a null, where an object should start.
var (
	ErrNoObject = errors.New("EOF read where object expected")
	ErrNull     = errors.New("NULL object in marshal data")
)

// maxWeight bounds how many objects a code object may hold, counting repeats.
// References let a few hundred bytes describe more than anyone could visit.
const maxWeight = 1 << 27

// ReadFile decodes the contents of a .pyc. The result does not refer to data.
func ReadFile(data []byte) (Header, *code.Code, error) {
	d := decoders.Get().(*decoder)
	defer d.recycle()
	header, root, err := d.file(data)
	if err != nil {
		return Header{}, nil, err
	}
	c, _ := root.Value.(*code.Code)
	return header, c, nil
}

// decoders lets [ReadFile] and [Inspect] reuse the memory of the objects, which no code object refers to.
var decoders = sync.Pool{New: func() any { return new(decoder) }}

func (d *decoder) recycle() {
	d.objects.Recycle()
	d.items.Recycle()
	*d = decoder{objects: d.objects, items: d.items, refs: d.refs[:0]}
	decoders.Put(d)
}

func (d *decoder) file(data []byte) (Header, *Object, error) {
	header, err := ReadHeader(data)
	if err != nil {
		return Header{}, nil, err
	}
	d.target, d.data = header.Target, data[HeaderSize:]
	root := d.object("object")
	if root.Kind != Code {
		d.fail(errors.New("it holds no code object"))
	}
	if d.err != nil {
		return Header{}, nil, fmt.Errorf("damaged .pyc file: %w", d.err)
	}
	return header, root, nil
}

// Decode reads one object from the start of data, and returns it with its
// length in bytes. Code objects are laid out as t lays them out. The result
// does not refer to data.
func Decode(t *target.Target, data []byte) (*Object, int, error) {
	d := decoder{target: t, data: data}
	o := d.object("object")
	if d.err != nil {
		return nil, 0, d.err
	}
	return o, d.pos, nil
}

// Inspect is like [Decode], but only lends the graph to use, which must keep no Object.
// Their Text, Data and Value may be kept.
func Inspect(t *target.Target, data []byte, use func(root *Object)) error {
	d := decoders.Get().(*decoder)
	defer d.recycle()
	d.target, d.data = t, data
	if root := d.object("object"); d.err == nil {
		use(root)
	}
	return d.err
}

// DecodeFrom is like [Decode], but reads from r, and no further than the object.
func DecodeFrom(t *target.Target, r io.Reader) (*Object, error) {
	d := decoder{target: t, source: r}
	o := d.object("object")
	if d.err != nil {
		return nil, d.err
	}
	return o, nil
}

// A decoder keeps its first error. After one, it reads zeros and empty objects.
type decoder struct {
	target  *target.Target
	source  io.Reader // of more data; may be nil
	data    []byte
	pos     int
	depth   int
	err     error
	refs    []*Object
	objects slab.Slab[Object]
	items   slab.Slab[*Object]
	// What outlives the objects is cut from blocks too, but those are never used again.
	text  strings.Builder
	bytes []byte
	// promised counts the items that open containers have yet to read. Each
	// needs a byte, which keeps nested false counts from multiplying.
	promised int
}

func (d *decoder) fail(err error) {
	if d.err == nil {
		d.err, d.pos = err, len(d.data)
	}
}

func (d *decoder) bad(format string, args ...any) {
	d.fail(fmt.Errorf("bad marshal data ("+format+")", args...))
}

// has reports whether n more bytes are there.
func (d *decoder) has(n int) bool { return n <= len(d.data)-d.pos || d.fetch(n) }

func (d *decoder) fetch(n int) bool {
	if d.source == nil || d.err != nil {
		return false
	}
	const piece = 1 << 16 // a false size must not take more memory than the source has data
	for n > len(d.data)-d.pos {
		size := min(d.pos+n-len(d.data), piece)
		d.data = slices.Grow(d.data, size)
		got, err := d.source.Read(d.data[len(d.data) : len(d.data)+size])
		if d.data = d.data[:len(d.data)+got]; err != nil {
			if !errors.Is(err, io.EOF) {
				d.fail(err)
			}
			break
		}
	}
	return n <= len(d.data)-d.pos
}

func (d *decoder) take(n int) []byte {
	if !d.has(n) {
		d.fail(ErrTruncated)
		return nil
	}
	d.pos += n
	return d.data[d.pos-n : d.pos]
}

func (d *decoder) byte() int {
	if !d.has(1) {
		d.fail(ErrNoObject)
		return 0
	}
	d.pos++
	return int(d.data[d.pos-1])
}

func (d *decoder) int32() int {
	if !d.has(4) {
		d.fail(ErrTruncated)
		return 0
	}
	d.pos += 4
	return int(int32(binary.LittleEndian.Uint32(d.data[d.pos-4 : d.pos])))
}

func (d *decoder) uint64() uint64 {
	if b := d.take(8); len(b) == 8 {
		return binary.LittleEndian.Uint64(b)
	}
	return 0
}

func (d *decoder) size(of string) int {
	n := d.int32()
	if n < 0 {
		d.bad("%s size out of range", of)
		return 0
	}
	return n
}

// object reads an object that is part of a container of the named type.
func (d *decoder) object(container string) *Object {
	o := d.objectOrNull()
	if o == nil {
		d.fail(fmt.Errorf("%w for %s", ErrNull, container))
		return &Object{}
	}
	return o
}

func (d *decoder) objectOrNull() *Object {
	var tag byte
	if uint(d.pos) < uint(len(d.data)) {
		tag, d.pos = d.data[d.pos], d.pos+1
	} else {
		tag = byte(d.byte())
	}
	if d.depth >= MaxDepth {
		d.fail(errors.New("recursion limit exceeded"))
	}
	if d.err != nil || tag&^flagRef == tagNull {
		return nil
	}
	if tag&^flagRef == tagRef {
		return d.reference()
	}
	o := d.objects.New()
	if d.singleton(o, tag&^flagRef) {
		return o
	}
	if tag&flagRef != 0 {
		o.Flagged = true
		d.refs = append(d.refs, o)
	}
	d.depth++
	d.contents(o, tag&^flagRef)
	d.depth--
	return o
}

func (d *decoder) reference() *Object {
	n := d.int32()
	if n < 0 || n >= len(d.refs) {
		d.bad("invalid reference")
		return nil
	}
	// Only what can be changed, or a tuple through it, can hold itself.
	o := d.refs[n]
	if o.weight == 0 && (o.Kind == FrozenSet || o.Kind == Slice || o.Kind == Code) {
		d.bad("invalid reference")
	}
	return o
}

// singleton reads the objects on which the loader ignores the reference flag.
func (d *decoder) singleton(o *Object, tag byte) bool {
	switch tag {
	case tagNone:
		o.Value = code.None
	case tagEllipsis:
		o.Value = code.Ellipsis
	case tagFalse, tagTrue:
		o.Value = code.Bool(tag == tagTrue)
	case tagStopIteration:
		o.Kind = StopIteration
	default:
		return false
	}
	return true
}

func (d *decoder) contents(o *Object, tag byte) {
	switch tag {
	case tagInt:
		o.Value = code.Int(d.int32())
	case tagInt64:
		o.Value = code.Int(d.uint64())
	case tagLong:
		o.Value = d.long()
	case tagFloat, tagTextFloat:
		o.Value = code.Float(d.float(tag == tagTextFloat))
	case tagComplex, tagTextComplex:
		o.Value = code.Complex(complex(d.float(tag == tagTextComplex), d.float(tag == tagTextComplex)))
	case tagBytes:
		o.Kind, o.Data = Bytes, d.keepBytes(d.take(d.size("bytes object")))
	case tagUnicode, tagInterned:
		o.Kind, o.Interned, o.Text = Str, tag == tagInterned, d.utf8(d.size("string"))
	case tagASCII, tagASCIIInterned:
		o.Kind, o.Interned, o.Text = Str, tag == tagASCIIInterned, d.latin1(d.size("string"))
	case tagShortASCII, tagShortASCIIInterned:
		o.Kind, o.Interned, o.Text = Str, tag == tagShortASCIIInterned, d.latin1(d.byte())
	case tagSmallTuple:
		d.container(o, Tuple, "tuple", d.byte())
	case tagTuple:
		d.container(o, Tuple, "tuple", d.size("tuple"))
	case tagList:
		d.container(o, List, "list", d.size("list"))
	case tagSet:
		d.container(o, Set, "set", d.size("set"))
	case tagFrozenSet:
		d.container(o, FrozenSet, "set", d.size("set"))
	case tagSlice:
		d.container(o, Slice, "slice", 3)
	case tagDict:
		d.dict(o)
	case tagCode:
		d.code(o)
	default:
		d.bad("unknown type code")
	}
}

func (d *decoder) long() code.Const {
	n := d.int32()
	digits := d.take(2 * max(n, -n))
	words := make([]big.Word, len(digits)*8/wordBits+1)
	for i := 0; i < len(digits); i += 2 {
		digit := binary.LittleEndian.Uint16(digits[i:])
		if digit>>digitBits != 0 {
			d.bad("digit out of range in long")
		} else if digit == 0 && i == len(digits)-2 {
			d.bad("unnormalized long data")
		}
		word, shift := i/2*digitBits/wordBits, i/2*digitBits%wordBits
		words[word] |= big.Word(digit) << shift
		if shift+digitBits > wordBits {
			words[word+1] |= big.Word(digit) >> (wordBits - shift)
		}
	}
	value := new(big.Int).SetBits(words)
	if n < 0 {
		value.Neg(value)
	}
	return code.NewInt(value)
}

const wordBits = strconv.IntSize

func (d *decoder) float(asText bool) float64 {
	if !asText {
		return math.Float64frombits(d.uint64())
	}
	digits := string(d.take(d.byte()))
	f, err := strconv.ParseFloat(digits, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		d.fail(fmt.Errorf("could not convert string to float: %q", digits))
	}
	return f
}

func (d *decoder) utf8(n int) string {
	s := d.keepText(d.take(n))
	if !text.Valid(s) {
		d.bad("a string is not UTF-8")
	}
	return s
}

// latin1 reads a string that claims to be ASCII. CPython does not check, and
// takes each byte for a character.
func (d *decoder) latin1(n int) string {
	data := d.take(n)
	s := d.keepText(data)
	if text.IsASCII(s) {
		return s
	}
	wide := make([]byte, text.Latin1Size(s))
	text.PutLatin1(wide, s)
	return string(wide)
}

// Text and bytes of up to maxShared bytes share blocks of up to blockSize.
const maxShared, blockSize = 128, 2048

func (d *decoder) keepText(data []byte) string {
	if len(data) > maxShared {
		return string(data)
	}
	if d.text.Cap()-d.text.Len() < len(data) {
		d.text.Reset()
		d.text.Grow(min(len(data)+len(d.data)-d.pos, blockSize))
	}
	d.text.Write(data)
	return d.text.String()[d.text.Len()-len(data):]
}

func (d *decoder) keepBytes(data []byte) []byte {
	if len(data) == 0 || len(data) > maxShared {
		return append([]byte{}, data...)
	}
	if len(d.bytes) < len(data) {
		d.bytes = make([]byte, min(len(data)+(len(d.data)-d.pos)/2, blockSize))
	}
	kept := d.bytes[:len(data):len(data)]
	d.bytes = d.bytes[copy(kept, data):]
	return kept
}

func (d *decoder) container(o *Object, kind Kind, name string, n int) {
	o.Kind = kind
	if !d.has(d.promised + n) {
		d.fail(ErrNoObject)
		return
	}
	o.Items = d.items.Make(n)
	d.promised += n
	for i := 0; i < n && d.err == nil; i++ {
		d.promised--
		o.Items[i] = d.object(name)
	}
	if d.err == nil {
		o.measure()
	}
}

// measure works out o's height and weight from those of its items.
func (o *Object) measure() {
	weight := uint32(1)
	for _, item := range o.Items {
		o.height = min(max(o.height, item.height+1), MaxDepth)
		weight = min(weight+max(item.weight, 1), maxWeight)
	}
	o.weight = weight
}

func (d *decoder) dict(o *Object) {
	o.Kind = Dict
	items := make([]*Object, 0, 16)
	for key := d.objectOrNull(); key != nil; key = d.objectOrNull() {
		value := d.objectOrNull()
		if value == nil {
			break
		}
		items = append(items, key, value)
	}
	o.Items = d.items.Clone(items)
}
