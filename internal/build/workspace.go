package build

import (
	"sync"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code/marshal"
)

// A workspace is the memory in which a file is compiled. It stays as large as
// the largest file has made it: some forty times the size of the source.
type workspace struct {
	compiler pyc.Compiler
	writer   marshal.Writer
	pyc      []byte
	previous []byte // the .pyc of the level before
}

// Large sources take turns in a few workspaces, so that what they need is not
// multiplied by the workers. Huge ones go one at a time, and keep nothing.
const (
	largeSource = 96 << 10
	hugeSource  = 1 << 20
	largeSpaces = 3
)

type sharedSpaces struct {
	large chan *workspace // nil if the workers are so few that their own will do
	huge  sync.Mutex
}

func newSharedSpaces(workers int) *sharedSpaces {
	s := new(sharedSpaces)
	if workers > largeSpaces {
		s.large = make(chan *workspace, largeSpaces)
		for range largeSpaces {
			s.large <- new(workspace)
		}
	}
	return s
}

// serves reports whether a source of size bytes must borrow its workspace.
func (s *sharedSpaces) serves(size int) bool {
	return size > hugeSource || size > largeSource && s.large != nil
}

// borrow waits for a workspace for a source of size bytes.
func (s *sharedSpaces) borrow(size int) (space *workspace, giveBack func()) {
	if size > hugeSource {
		s.huge.Lock()
		return new(workspace), s.huge.Unlock
	}
	space = <-s.large
	return space, func() { s.large <- space }
}
