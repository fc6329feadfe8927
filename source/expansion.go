package source

// An Expansion counts the memory that a stage takes beyond what the size of the
// source accounts for. A few lines can stand for a great deal.
type Expansion struct {
	// Limit is in bytes. Unless it is positive, there is none.
	Limit int64
	bytes int64
}

// Add counts bytes, and is [Expansion.Check] for no more.
func (e *Expansion) Add(at Span, bytes int) {
	e.bytes += int64(bytes)
	e.Check(at, 0)
}

// Check calls [Fail] with a MemoryError if so many more bytes would be over the limit.
func (e *Expansion) Check(at Span, more int64) {
	if e.Limit > 0 && e.bytes+more > e.Limit {
		err := Errorf(at, "the source expands to more than %d bytes", e.Limit)
		err.Class = MemoryError
		Fail(err)
	}
}
