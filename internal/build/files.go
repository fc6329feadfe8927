package build

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

// facts are what a build needs to know of a file that it reads.
type facts struct {
	size     int64
	mode     fs.FileMode
	modified int64 // in seconds
}

func factsOf(info fs.FileInfo) facts { return facts{info.Size(), info.Mode(), info.ModTime().Unix()} }

// readFile reads the regular file at path into the buffer that bufferFor offers for its
// size. It returns what the file's facts were beforehand, so that an edit meanwhile looks newer.
func readFile(path string, limit int64, bufferFor func(size int) []byte) ([]byte, facts, error) {
	f, err := openFile(path, os.O_RDONLY, 0)
	if err != nil {
		return nil, facts{}, err
	}
	defer f.Close() //nolint:errcheck // Nothing was written.
	found, err := f.facts()
	switch {
	case err != nil:
		return nil, found, err
	case !found.mode.IsRegular():
		return nil, found, errNotRegular
	case found.size > limit:
		return nil, found, fmt.Errorf("it is larger than the limit of %d MiB", limit>>20)
	}
	size := int(found.size)
	buffer := slices.Grow(bufferFor(size)[:0], size)[:size]
	_, err = io.ReadFull(f, buffer)
	return buffer, found, err
}

var errNotRegular = errors.New("not a regular file")

// writeFile puts data at path, where old is, whole or not at all. A file that would
// come out the same is only given the present time, which spares the disk freeing its blocks.
func (w *worker) writeFile(path string, old fs.FileInfo, data []byte, mode fs.FileMode) error {
	if old != nil && old.Size() == int64(len(data)) && w.files.resemblesNew(old, mode) {
		now := time.Now()
		if existing, err := w.readExisting(path); err == nil && bytes.Equal(existing, data) && os.Chtimes(path, now, now) == nil {
			return nil
		}
	}
	return w.files.replace(path, old, func(temporary string) error {
		f, err := openFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if err != nil {
			return err
		}
		_, err = f.Write(data)
		return cmp.Or(err, f.Close())
	})
}

// linkFile makes path another name for the file at original.
func (r *replacer) linkFile(path, original string) error {
	var link string
	err := r.replace(path, lookAt(path), func(temporary string) error {
		link = temporary
		return os.Link(original, temporary)
	})
	// If another build has just linked the two, renaming did nothing.
	_ = os.Remove(link)
	return err
}

// lookAt returns the facts of what is at path, or nil.
func lookAt(path string) fs.FileInfo {
	info, _ := os.Lstat(path) // If it cannot be seen it cannot be replaced, and that is reported.
	return info
}

// replace has create make a file in the folder of path, and renames it to path, where old is.
func (r *replacer) replace(path string, old fs.FileInfo, create func(temporary string) error) error {
	exists := old != nil
	if exists && !old.Mode().IsRegular() {
		return errNotRegular
	}
	folder, _ := filepath.Split(path)
	temporary := folder + ".pyc-" + strconv.FormatUint(rand.Uint64(), 36)
	err := create(temporary)
	needsFolder := errors.Is(err, fs.ErrNotExist) && folder != ""
	if needsFolder {
		if err = os.MkdirAll(folder, 0o777); err == nil {
			err = create(temporary)
		}
	}
	if err == nil && !(exists && r.swap(temporary, path)) {
		err = rename(temporary, path)
	}
	if err != nil { // Tidy up as far as can be. The first failure is the one to report.
		_ = os.Remove(temporary)
		if needsFolder {
			_ = os.Remove(folder)
		}
	}
	return err
}
