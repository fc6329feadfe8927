// Package vm runs Python, inside a Go program or as the python command does.
//
// An [Interpreter] is for code that the program does not trust. It reaches only
// what its [Config] grants, and runs under [Limits]. A [Command] runs a main
// program with the rights of the process, unless it is given a [Sandbox].
//
// # Values
//
// Arguments, results and globals are converted. What cannot be converted
// exactly, such as an int that does not fit or a list that holds itself, is an error.
//
//	Go                    Python                 into an any
//	nil                   None                   nil
//	bool                  bool                   bool
//	integers, *big.Int    int                    int64, or else *big.Int
//	floats                float                  float64
//	complex numbers       complex                complex128
//	string                str                    string
//	[]byte                bytes                  []byte
//	slices, arrays        list                   []any, also from a tuple or a set
//	maps                  dict                   map[string]any, or else map[any]any
//	func                  a callable             the func
//	struct, *struct       an object              the struct or the pointer
//	*Object               the object itself      never
//
// Slices and maps are copied. A struct shows its exported fields and methods
// under snake_case names, or under the name in a field's tag `py:"name"`; the tag
// `py:"-"` hides a field. Python can assign to fields only through a pointer. A
// struct is filled from a dict, or from the attributes of any other object.
//
// A func may take a [context.Context] first, which is that of the running call,
// and may return an error last, which Python can catch: see [Exception].
// Several other results make a tuple.
package vm
