//go:build unix

package vm

import (
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/mmap"
	"github.com/pyc/pyc/vm/internal/lib/posix"
	"github.com/pyc/pyc/vm/internal/lib/sockets"
)

// systemModules exist only on Unix.
var systemModules = []*core.ModuleEntry{
	{Name: "_multiprocessing", Define: posix.Multiprocessing},
	{Name: "_posixshmem", Define: posix.SharedMemory},
	{Name: "_posixsubprocess", Define: posix.Subprocess},
	{Name: "_socket", Define: sockets.Native},
	{Name: "fcntl", Define: posix.Control},
	{Name: "grp", Define: posix.Groups},
	{Name: "mmap", Define: mmap.Module},
	{Name: "pwd", Define: posix.Users},
	{Name: "resource", Define: posix.Resource},
	{Name: "select", Define: sockets.Select},
	{Name: "termios", Define: posix.Terminal},
}
