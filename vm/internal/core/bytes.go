package core

// BytesType is bytes.
var BytesType = Declare[Bytes]("bytes", ObjectType, BaseType|MatchSelf|VarSize|isBytes)

// A Bytes is a bytes object.
type Bytes struct {
	Object
	S        string
	hash     uint32 // 0 until it is asked for
	extended bool   // it is the start of an extendedBytes
}

type extendedBytes struct {
	Bytes
	buffer *[]byte // holds S as a prefix, with room to append to it
}

// Hash returns the hash of the bytes.
func (b *Bytes) Hash() int64 {
	if b.hash == 0 && b.S != "" {
		b.hash = uint32(HashString(b.S))
	}
	return int64(b.hash)
}

// ConcatBytes returns a + tail. Like [Thread.ConcatStr], it lets a loop that appends take linear time.
func (t *Thread) ConcatBytes(a *Bytes, tail []byte) (Value, error) {
	if a.S == "" { // join would share the tail, which may change
		return t.CopyBytes(tail), nil
	}
	if size := len(a.S) + len(tail); size <= 2*maxCopiedStr {
		result, data := t.MakeBytes(size)
		copy(data[copy(data, a.S):], tail)
		return result, nil
	}
	var buffer *[]byte
	if a.extended {
		buffer = cast[extendedBytes](&a.Object).buffer
	}
	buffer, err := t.join(buffer, a.S, frozen(tail))
	if err != nil {
		return Value{}, err
	}
	t.Charge(sizeOf[extendedBytes]())
	return (&extendedBytes{Bytes{Object: Object{&BytesType.root}, S: frozen(*buffer), extended: true}, buffer}).Value(), nil
}

var (
	emptyBytes  = &Bytes{Object: BytesType.Header()}
	singleBytes = Lazy[*[256]Bytes]{Make: func() *[256]Bytes {
		singles, all := new([256]Bytes), make([]byte, 256)
		for c := range singles {
			all[c] = byte(c)
			singles[c].shape, singles[c].S = emptyBytes.shape, frozen(all[c:c+1])
			singles[c].Hash() // what is shared must never be written to again
		}
		return singles
	}}
)

// NewBytes returns a bytes object that holds s.
func (t *Thread) NewBytes(s string) Value {
	const maxCopied = 64 // as for a str, one flat object costs less than two
	switch {
	case s == "":
		return emptyBytes.Value()
	case len(s) == 1:
		return singleBytes.Get()[s[0]].Value()
	case len(s) <= maxCopied:
		result, data := t.MakeBytes(len(s))
		copy(data, s)
		return result
	}
	t.Charge(BytesType.size + len(s))
	return (&Bytes{Object: Object{&BytesType.root}, S: s}).Value()
}

// MakeBytes returns a bytes object of a size, and its bytes for the caller to fill in.
func (t *Thread) MakeBytes(size int) (Value, []byte) {
	if size == 0 {
		return emptyBytes.Value(), nil
	}
	t.Charge(BytesType.size + size)
	b, data := allocateFlat[Bytes, byte](&t.batches, size)
	b.shape, b.S = &BytesType.root, frozen(data)
	return b.Value(), data
}

// CopyBytes is NewBytes for a scratch buffer, which it copies.
func (t *Thread) CopyBytes(b []byte) Value {
	if len(b) == 1 {
		return singleBytes.Get()[b[0]].Value()
	}
	if len(b) >= minUncleared {
		return t.NewBytes(string(b))
	}
	result, data := t.MakeBytes(len(b))
	copy(data, b)
	return result
}

// TakeBytes is NewBytes for a slice that the caller will not use again.
func (t *Thread) TakeBytes(b []byte) Value { return t.NewBytes(frozen(b)) }

// Bytes returns v if it is a bytes or an instance of a subclass, and otherwise nil.
func (v Value) Bytes() *Bytes {
	if v.has(isBytes) {
		return cast[Bytes](v.p)
	}
	return nil
}

// Buffer returns the bytes of a bytes-like object, for reading.
func (t *Thread) Buffer(v Value) ([]byte, error) {
	if b := v.Bytes(); b != nil {
		return ReadOnlyBytes(b.S), nil
	}
	buffer := v.Type().Buffer
	if buffer == nil {
		return nil, TypeError.Errorf("a bytes-like object is required, not '%s'", v.TypeName())
	}
	data, _, err := buffer(t, v)
	return data, err
}
