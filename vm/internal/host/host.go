// Package host is the one gate between an interpreter and the world outside it.
//
// [Host] is shaped like a small kernel: paths, descriptors and errno values.
// [OS] grants all that the process has, [Closed] grants nothing, and a wrapper
// such as [Streams] changes a part of another host.
package host

import (
	"io/fs"
	"time"
)

// A Host does whatever has an effect outside the interpreter, or depends on
// the outside. An error that wraps a [syscall.Errno], or one of the errors of
// package fs, becomes that OSError.
type Host interface {
	FileSystem
	Descriptors
	Environment

	// Now returns the time, with a monotonic reading.
	Now() time.Time
	// AllowRaw fails unless the host grants system calls that reach beyond files:
	// processes, signals, users and sockets.
	AllowRaw() error
}

// GrantsRaw reports whether [Host.AllowRaw] succeeds.
func GrantsRaw(h Host) bool { return h.AllowRaw() == nil }

// A FileSystem is files, by path.
type FileSystem interface {
	// Open takes the flags of [os.OpenFile], and returns a descriptor.
	Open(path string, flags int, mode uint32) (int, error)
	Stat(path string, followLinks bool) (Stat, error)
	// ReadDir returns a folder's entries, in no particular order.
	ReadDir(path string) ([]fs.DirEntry, error)
	Readlink(path string) (string, error)
	// Access tests the rights to read (4), write (2) and execute (1).
	Access(path string, rights uint32) error

	Mkdir(path string, mode uint32) error
	Rmdir(path string) error
	Unlink(path string) error
	Rename(from, to string) error
	Link(from, to string) error
	Symlink(from, to string) error
	Chmod(path string, mode uint32) error
	Chtimes(path string, accessed, modified time.Time) error

	Getwd() (string, error)
	Chdir(path string) error
}

// Descriptors are open files, by number. 0, 1 and 2 are the standard streams.
type Descriptors interface {
	// Read returns 0, and no error, at the end of the file.
	Read(fd int, p []byte) (int, error)
	Write(fd int, p []byte) (int, error)
	// Offer is Write, but it may give up when the time runs out, with some or none of p written.
	Offer(fd int, p []byte, timeout time.Duration) (int, error)
	// Readable waits until Read would not block, and reports false if the time ran out first.
	Readable(fd int, timeout time.Duration) bool
	SeekTo(fd int, offset int64, whence int) (int64, error)
	Truncate(fd int, size int64) error
	Sync(fd int) error
	Fstat(fd int) (Stat, error)
	IsTerminal(fd int) bool
	Close(fd int) error
	// DescriptorLimit returns about how many can be open at once.
	DescriptorLimit() int
}

// An Environment is environment variables.
type Environment interface {
	// Environ returns each variable as "name=value".
	Environ() []string
	Getenv(name string) string
	Setenv(name, value string) error
	Unsetenv(name string) error
}

// A Stat describes a file as stat(2) does.
type Stat struct {
	Mode                        uint32
	Inode, Device, Links, RDev  uint64
	User, Group                 uint32
	Size, BlockSize, Blocks     int64
	Accessed, Modified, Changed time.Time
}

// The kinds of file, as the bits of [Stat.Mode] under KindMask give them.
const (
	KindMask  = 0o170000
	Pipe      = 0o010000
	Character = 0o020000
	Directory = 0o040000
	Regular   = 0o100000
	Symlink   = 0o120000
)

// Is reports whether the file is of a kind.
func (s Stat) Is(kind uint32) bool { return s.Mode&KindMask == kind }

// KindOf returns the kind of a file with a mode.
func KindOf(mode fs.FileMode) uint32 {
	switch {
	case mode.IsRegular():
		return Regular
	case mode.IsDir():
		return Directory
	case mode&fs.ModeSymlink != 0:
		return Symlink
	case mode&fs.ModeCharDevice != 0:
		return Character
	}
	return Pipe
}

// describe converts what package fs knows of a file.
func describe(info fs.FileInfo, err error) (Stat, error) {
	if err != nil {
		return Stat{}, err
	}
	at := info.ModTime()
	stat := Stat{Mode: KindOf(info.Mode()) | uint32(info.Mode().Perm()), Links: 1, Size: info.Size(), Accessed: at, Modified: at, Changed: at}
	stat.Device, stat.Inode = identify(info)
	return stat, nil
}
