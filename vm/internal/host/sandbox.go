package host

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A Sandbox is a host that grants the standard streams and mounted folders. Its
// descriptors, current folder and environment are its own, not the process's.
// Links cannot be made, since whoever reads the folder later might follow them.
type Sandbox struct {
	closed
	// Variables is the environment.
	Variables map[string]string
	// Spend counts bytes of output. If they are too many, it returns how many may be written, and an error.
	Spend func(bytes int64) (int64, error)
	// MaxLoad, if positive, is the largest file that [ReadFile] reads.
	MaxLoad int64

	standard Descriptors
	current  string
	mounts   []mount
	files    map[int]fs.File
}

type mount struct {
	path  string
	files fs.FS
	root  *os.Root // nil if it is read-only
}

const (
	maxOpenFiles = 512
	// entryCost is what a new file or folder counts for as output.
	entryCost = 4096
)

// NewSandbox returns a sandbox with no folders, whose descriptors 0, 1 and 2 are those of standard.
func NewSandbox(standard Descriptors, current string) *Sandbox {
	s := &Sandbox{standard: standard}
	s.current = s.clean(current)
	return s
}

// Mount grants root at a path, or if that is nil, files for reading.
func (s *Sandbox) Mount(at string, files fs.FS, root *os.Root) {
	if root != nil {
		files = root.FS()
	} else {
		files = confine(files)
	}
	s.mounts = append(s.mounts, mount{s.clean(at), files, root})
	slices.SortStableFunc(s.mounts, func(a, b mount) int { return len(b.path) - len(a.path) })
}

// clean returns a path as an absolute one with slashes, and without "..".
func (s *Sandbox) clean(name string) string {
	if slashed := filepath.ToSlash(name); filepath.IsAbs(name) || path.IsAbs(slashed) {
		return path.Join("/", slashed)
	}
	return path.Join("/", s.current, filepath.ToSlash(name))
}

// find returns the innermost mount that holds a path, and the path within it.
func (s *Sandbox) find(name string) (mount, string, error) {
	if name == "" {
		return mount{}, "", syscall.ENOENT
	}
	if name = s.clean(name); len(name) > maxPath {
		return mount{}, "", syscall.ENAMETOOLONG
	}
	for _, m := range s.mounts {
		if name == m.path {
			return m, ".", nil
		}
		if inner, ok := strings.CutPrefix(name, strings.TrimSuffix(m.path, "/")+"/"); ok {
			return m, inner, nil
		}
	}
	return mount{}, "", errDenied
}

// change does something to a path in a mount that can be written.
func (s *Sandbox) change(name string, do func(root *os.Root, inner string) error) error {
	m, inner, err := s.find(name)
	if err != nil {
		return err
	}
	if m.root == nil {
		return errDenied
	}
	return do(m.root, inner)
}

// Open implements [FileSystem]. It refuses pipes and devices, which could block for ever.
func (s *Sandbox) Open(name string, flags int, mode uint32) (int, error) {
	const changing = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREATE | os.O_EXCL | os.O_TRUNC
	m, inner, err := s.find(name)
	if err != nil {
		return -1, err
	}
	info, err := fs.Stat(m.files, inner)
	switch {
	case len(s.files) >= maxOpenFiles:
		return -1, syscall.EMFILE
	case err == nil && !info.Mode().IsRegular() && !info.IsDir(), flags&changing != 0 && m.root == nil:
		return -1, errDenied
	case err != nil && flags&os.O_CREATE != 0:
		if _, err := s.Spend(entryCost); err != nil {
			return -1, err
		}
	}
	var file fs.File
	if flags&changing == 0 {
		file, err = m.files.Open(inner)
		file = readOnly{file}
	} else {
		file, err = m.root.OpenFile(inner, flags&changing, fs.FileMode(mode).Perm())
	}
	if err != nil {
		return -1, err
	}
	return s.add(file), nil
}

// Stat implements [FileSystem].
func (s *Sandbox) Stat(name string, followLinks bool) (Stat, error) {
	m, inner, err := s.find(name)
	switch {
	case err != nil && s.leadsToMount(name):
		return Stat{Mode: Directory | 0o111, Links: 1}, nil
	case err != nil:
		return Stat{}, err
	case followLinks:
		return describe(fs.Stat(m.files, inner))
	}
	return describe(fs.Lstat(m.files, inner))
}

// leadsToMount reports whether a path is a folder above a mount. Python must
// see that those exist, to resolve a path or to make the folders along one.
func (s *Sandbox) leadsToMount(name string) bool {
	prefix := strings.TrimSuffix(s.clean(name), "/") + "/"
	return name != "" && slices.ContainsFunc(s.mounts, func(m mount) bool { return strings.HasPrefix(m.path, prefix) })
}

// ReadDir implements [FileSystem].
func (s *Sandbox) ReadDir(name string) ([]fs.DirEntry, error) {
	m, inner, err := s.find(name)
	if err != nil {
		return nil, err
	}
	if info, err := fs.Stat(m.files, inner); err == nil && !info.IsDir() {
		return nil, syscall.ENOTDIR
	}
	return fs.ReadDir(m.files, inner)
}

// Readlink implements [FileSystem].
func (s *Sandbox) Readlink(name string) (string, error) {
	m, inner, err := s.find(name)
	if err != nil {
		return "", err
	}
	return fs.ReadLink(m.files, inner)
}

// Access implements [FileSystem].
func (s *Sandbox) Access(name string, rights uint32) error {
	const write = 2
	if _, err := s.Stat(name, true); err != nil || rights&write == 0 {
		return err
	}
	return s.change(name, func(*os.Root, string) error { return nil })
}

// Mkdir implements [FileSystem].
func (s *Sandbox) Mkdir(name string, mode uint32) error {
	return s.change(name, func(root *os.Root, inner string) error {
		if _, err := s.Spend(entryCost); err != nil {
			return err
		}
		return root.Mkdir(inner, fs.FileMode(mode).Perm())
	})
}

// Rmdir implements [FileSystem].
func (s *Sandbox) Rmdir(name string) error { return s.remove(name, true, syscall.ENOTDIR) }

// Unlink implements [FileSystem].
func (s *Sandbox) Unlink(name string) error { return s.remove(name, false, syscall.EISDIR) }

func (s *Sandbox) remove(name string, isFolder bool, wrongKind error) error {
	return s.change(name, func(root *os.Root, inner string) error {
		if info, err := root.Lstat(inner); err == nil && info.IsDir() != isFolder {
			return wrongKind
		}
		return root.Remove(inner)
	})
}

// Rename implements [FileSystem].
func (s *Sandbox) Rename(from, to string) error {
	return s.change(from, func(source *os.Root, from string) error {
		return s.change(to, func(root *os.Root, to string) error {
			if root != source {
				return syscall.EXDEV
			}
			return root.Rename(from, to)
		})
	})
}

// Chmod implements [FileSystem]. It sets only the permission bits.
func (s *Sandbox) Chmod(name string, mode uint32) error {
	return s.change(name, func(root *os.Root, inner string) error { return root.Chmod(inner, fs.FileMode(mode).Perm()) })
}

// Chtimes implements [FileSystem].
func (s *Sandbox) Chtimes(name string, accessed, modified time.Time) error {
	return s.change(name, func(root *os.Root, inner string) error { return root.Chtimes(inner, accessed, modified) })
}

// Getwd implements [FileSystem].
func (s *Sandbox) Getwd() (string, error) { return s.current, nil }

// Chdir implements [FileSystem].
func (s *Sandbox) Chdir(name string) error {
	stat, err := s.Stat(name, true)
	if err != nil {
		return err
	}
	if !stat.Is(Directory) {
		return syscall.ENOTDIR
	}
	s.current = s.clean(name)
	return nil
}

// Environ implements [Environment].
func (s *Sandbox) Environ() []string {
	all := slices.Sorted(maps.Keys(s.Variables))
	for i, name := range all {
		all[i] += "=" + s.Variables[name]
	}
	return all
}

// Getenv implements [Environment].
func (s *Sandbox) Getenv(name string) string { return s.Variables[name] }

// Setenv implements [Environment]. With no child process to pass it to, it keeps
// nothing: os.environ has its own copy, which counts as the interpreter's memory.
func (s *Sandbox) Setenv(_, _ string) error { return nil }

// Unsetenv implements [Environment].
func (s *Sandbox) Unsetenv(name string) error {
	delete(s.Variables, name)
	return nil
}
