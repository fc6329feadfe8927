package host

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// ReadFile returns the contents of a file.
func ReadFile(h Host, path string) ([]byte, error) { return AppendFile(nil, h, path) }

// AppendFile appends the contents of a file to data.
func AppendFile(data []byte, h Host, path string) ([]byte, error) {
	fd, err := h.Open(path, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer h.Close(fd) //nolint:errcheck // nothing was written
	stat, err := h.Fstat(fd)
	if err != nil {
		return nil, err
	}
	if stat.Is(Directory) {
		return nil, syscall.EISDIR
	}
	if s, ok := h.(*Sandbox); ok && s.MaxLoad > 0 && stat.Size > s.MaxLoad {
		return nil, syscall.EFBIG
	}
	return AppendRest(slices.Grow(data, int(stat.Size)+1), h, fd)
}

// AppendRest appends to data all that is left to read from a descriptor.
func AppendRest(data []byte, h Host, fd int) ([]byte, error) {
	for {
		data = slices.Grow(data, 1)
		n, err := h.Read(fd, data[len(data):cap(data)])
		if n <= 0 || err != nil {
			return data, err
		}
		data = data[:len(data)+n]
	}
}

// IsKind reports whether path leads to a file of a kind.
func IsKind(h Host, path string, kind uint32) bool {
	stat, err := h.Stat(path, true)
	return err == nil && stat.Is(kind)
}

// Abs returns a path as an absolute one, or as it is if the host has no current folder.
func Abs(h Host, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	folder, _ := h.Getwd()
	return filepath.Join(folder, cmp.Or(path, "."))
}

// The limits on one path, as Linux has them.
const (
	maxLinks = 40
	maxPath  = 4096
)

// Resolve returns an absolute path without symbolic links. It keeps a part that
// cannot be followed as it is, and returns the first such part's error too.
func Resolve(h Host, path string) (resolved string, failure error) {
	volume := filepath.VolumeName(path)
	parts := func(path string) []string {
		return strings.Split(filepath.ToSlash(strings.TrimPrefix(path, volume)), "/")
	}
	root := volume + string(filepath.Separator)
	resolved = root
	for pending, links := parts(path), 0; len(pending) > 0; {
		next := filepath.Join(resolved, pending[0])
		if pending = pending[1:]; len(next) > maxPath { // each part would cost as much as the whole
			return filepath.Join(append([]string{next}, pending...)...), cmp.Or[error](failure, syscall.ENAMETOOLONG)
		}
		stat, err := h.Stat(next, false)
		if stat.Is(Symlink) && links == maxLinks {
			err = syscall.ELOOP
		}
		target := ""
		if stat.Is(Symlink) && err == nil {
			target, err = h.Readlink(next)
		}
		switch failure = cmp.Or(failure, err); {
		case target == "":
			resolved = next
		case filepath.IsAbs(target):
			resolved = root
			fallthrough
		default:
			pending, links = append(parts(target), pending...), links+1
		}
	}
	return resolved, failure
}
