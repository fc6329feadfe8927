package parser

import "unsafe"

// borrow returns src as a string, which is valid until src is changed.
func borrow(src []byte) string { return unsafe.String(unsafe.SliceData(src), len(src)) }
