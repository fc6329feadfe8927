package host

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"syscall"
)

var errEscapes = errors.New("path escapes from parent") // as os.Root words it

// A confinedFS follows symbolic links itself, and refuses one that leads out as
// [os.Root] does. [os.DirFS] would follow it.
type confinedFS struct{ files fs.ReadLinkFS }

func confine(files fs.FS) fs.FS {
	if hasLinks, ok := files.(fs.ReadLinkFS); ok {
		return confinedFS{hasLinks}
	}
	return files
}

// resolve returns name without links, but for its last part unless followLast is set.
func (c confinedFS) resolve(name string, followLast bool) (string, error) {
	resolved := "."
	for pending, links := strings.Split(name, "/"), 0; len(pending) > 0; {
		next := path.Join(resolved, pending[0])
		if pending = pending[1:]; !fs.ValidPath(next) {
			return "", errEscapes
		}
		if len(pending) == 0 && !followLast {
			return next, nil
		}
		info, err := c.files.Lstat(next)
		if err != nil {
			return "", err
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			resolved = next
			continue
		}
		target, err := c.files.ReadLink(next)
		switch links++; {
		case err != nil:
			return "", err
		case links > maxLinks:
			return "", syscall.ELOOP
		case filepath.IsAbs(target) || path.IsAbs(filepath.ToSlash(target)):
			return "", errEscapes
		}
		pending = append(strings.Split(filepath.ToSlash(target), "/"), pending...)
	}
	return resolved, nil
}

func within[T any](c confinedFS, name string, followLast bool, do func(fs.FS, string) (T, error)) (result T, err error) {
	if name, err = c.resolve(name, followLast); err != nil {
		return result, err
	}
	return do(c.files, name)
}

func (c confinedFS) Open(name string) (fs.File, error)     { return within(c, name, true, fs.FS.Open) }
func (c confinedFS) Stat(name string) (fs.FileInfo, error) { return within(c, name, true, fs.Stat) }
func (c confinedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	return within(c, name, true, fs.ReadDir)
}
func (c confinedFS) Lstat(name string) (fs.FileInfo, error) { return within(c, name, false, fs.Lstat) }
func (c confinedFS) ReadLink(name string) (string, error)   { return within(c, name, false, fs.ReadLink) }
