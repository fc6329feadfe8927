//go:build unix

package vm

import (
	"github.com/pyc/pyc/vm/internal/lib/mmap"
	"github.com/pyc/pyc/vm/internal/lib/posix"
	"github.com/pyc/pyc/vm/internal/lib/sockets"
)

// These modules exist only on Unix.
func init() {
	library.Modules = append(library.Modules,
		mmap.Module, posix.Control, posix.Groups, posix.Multiprocessing, posix.Resource, posix.SharedMemory, posix.Subprocess,
		posix.Terminal, posix.Users, sockets.Native, sockets.Select)
}
