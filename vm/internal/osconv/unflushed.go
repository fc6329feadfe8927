package osconv

import "github.com/pyc/pyc/vm/internal/core"

// A Flusher is a file that holds data which the host has not seen.
type Flusher interface {
	// FlushToHost writes the data. What cannot be written stays for the next try.
	FlushToHost(t *core.Thread) error
}

type unflushed struct{ files []Flusher }

// NoteUnflushed has the next [FlushFiles] flush a file.
func NoteUnflushed(t *core.Thread, file Flusher) {
	u := core.State[unflushed](t)
	u.files = append(u.files, file)
}

// FlushFiles writes out what files hold, and returns the first error. Without
// reference counts, nothing says when the file in open(p, "w").write(s) is
// dropped; so this runs whenever a path is used, and at exit.
func FlushFiles(t *core.Thread) (err error) {
	u := core.State[unflushed](t)
	files := u.files
	u.files = nil
	for _, file := range files {
		if failure := file.FlushToHost(t); err == nil {
			err = failure
		}
	}
	return err
}
