package vm

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/pyc/pyc/vm/internal/host"
)

// A Folder grants a tree of files. It has either an FS or a Root.
type Folder struct {
	// Path is where Python sees it, such as "/data".
	Path string
	// FS is granted for reading. If it is an [fs.ReadLinkFS], as [os.DirFS] is, no
	// symbolic link leads out of it. [os.Root.FS] keeps that true while the folder changes.
	FS fs.FS
	// Root is granted for reading and writing. The caller closes it, after the interpreter.
	Root *os.Root
}

// confine returns a host that grants only the standard streams and the folders.
func (l *limiter) confine(standard host.Descriptors, folders []Folder, current string) (*host.Sandbox, error) {
	world := host.NewSandbox(standard, current)
	world.Spend, world.MaxLoad = l.spend, l.limits.Memory
	for _, folder := range folders {
		if (folder.FS == nil) == (folder.Root == nil) {
			return nil, fmt.Errorf("vm: the folder %q needs either an FS or a Root", folder.Path)
		}
		world.Mount(folder.Path, folder.FS, folder.Root)
	}
	return world, nil
}

// A Sandbox leaves a [Command] only its standard streams, and the folders on disk that it names.
type Sandbox struct {
	Read  []string
	Write []string // these can be read too
}

// open returns the folders, each at its own path. The roots are to be closed even after an error.
func (s *Sandbox) open() (folders []Folder, roots []*os.Root, err error) {
	for i, name := range slices.Concat(s.Write, s.Read) {
		path, err := filepath.Abs(name)
		if err != nil {
			return nil, roots, err
		}
		root, err := os.OpenRoot(path)
		if err != nil {
			return nil, roots, openError{fmt.Errorf("cannot grant a folder: %w", err)}
		}
		roots = append(roots, root)
		isWritable := slices.ContainsFunc(folders, func(outer Folder) bool {
			inner, err := filepath.Rel(outer.Path, path)
			return outer.Root != nil && err == nil && filepath.IsLocal(inner)
		})
		if i < len(s.Write) {
			folders = append(folders, Folder{Path: path, Root: root})
		} else if !isWritable {
			folders = append(folders, Folder{Path: path, FS: root.FS()})
		}
	}
	return folders, roots, nil
}
