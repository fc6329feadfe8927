package code

// An Origin says how the compiler came by a string constant. It means nothing
// to a program. But CPython keeps the first object that it meets for each
// value, and a .pyc shows whether that object was interned.
type Origin uint8

// The origins.
const (
	FromLiteral Origin = iota
	// FromIdentifier is for a name used as a constant, such as that of a
	// keyword argument. It matters only if the name is not ASCII.
	FromIdentifier
	// FromFormat is for the "%" that remains of "%%" when formatting with %
	// becomes an f-string. It is not the interpreter's shared copy of "%".
	FromFormat
)
