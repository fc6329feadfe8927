// Package warmup readies the Go runtime for the initializers of a large program.
// A command imports it for that effect alone; a library must not.
//
// Go initializes a package as soon as all that it imports is ready, so this one
// imports next to nothing, and runs among the first.
package warmup

// stackSize is more than a short job needs.
const stackSize = 40 << 10

func init() {
	mapHeap()
	growStack(0)
}

// growStack has the stack doubled all at once, while it is empty. To move it later
// means reading the tables of every function on it, each from a cold page.
//
//go:noinline
func growStack(i int) byte {
	if i == 0 {
		return 0 // the room is made on entry, and is best left untouched
	}
	var frame [stackSize]byte
	return frame[i]
}
