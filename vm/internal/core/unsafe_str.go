package core

import "unsafe"

// extendInPlace returns a + b without copying a, if the text of a is the last thing
// that was carved from the flat batch, as it is in a loop that appends to it. Otherwise it returns nil.
//
// The text of b goes behind that of a, and the new header at the far end of the batch,
// so the result too points only into its own allocation. The byte behind a is zero until
// some str has claimed it, which is why b may not start with one.
func extendInPlace(flat *batch[byte], a, b *Str) *Str {
	start := uintptr(unsafe.Pointer(unsafe.SliceData(flat.objects)))
	end := uint(uintptr(unsafe.Pointer(unsafe.StringData(a.s)))-start) + uint(len(a.s))
	used := (end + uint(len(b.s)) + 7) &^ 7
	if (end+7)&^7 != flat.used || address(a)-start >= uintptr(cap(flat.objects)) || b.s == "" || b.s[0] == 0 ||
		used+uint(strSize) > uint(len(flat.objects)) || flat.objects[end] != 0 {
		return nil
	}
	if flat.objects[end] = b.s[0]; len(b.s) > 1 {
		copy(flat.objects[end:], b.s)
	}
	header := len(flat.objects) - strSize
	s := (*Str)(unsafe.Pointer(&flat.objects[header]))
	flat.objects, flat.used = flat.objects[:header], used
	s.shape, s.s, s.length = &StrType.root, unsafe.String(unsafe.StringData(a.s), len(a.s)+len(b.s)), a.length+b.length
	return s
}

// A spelledName is an interned str, with the Go string that it was asked for by.
type spelledName struct {
	text string
	str  *Str
	scriptSites
}

// Named is [Thread.Intern] for a text that never changes, such as a constant, and never a [ViewString].
// It knows that again by its address, without reading it.
func (t *Thread) Named(text string) *Str { return t.spelled(text).str }

// spelled returns what is known of a text, until the next call.
func (t *Thread) spelled(text string) *spelledName {
	at := unsafe.StringData(text)
	known := &t.spelledNames[uint64(address(at))*0x9e3779b97f4a7c15>>32%uint64(len(t.spelledNames))]
	if unsafe.StringData(known.text) != at || len(known.text) != len(text) || known.str == nil {
		*known = spelledName{text: text, str: t.Intern(text)}
	}
	return known
}
