//go:build unix

package vm

import (
	"github.com/pyc/pyc/vm/internal/lib/posix"
	"github.com/pyc/pyc/vm/internal/lib/sockets"
)

// These modules exist only on Unix.
func init() {
	library.Modules = append(library.Modules, posix.Control, posix.Subprocess, posix.Users, sockets.Native, sockets.Select)
}
