package build

import (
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
)

// readFile reads the regular file at path into buffer. It returns what the
// file's facts were beforehand, so that an edit meanwhile looks newer.
func readFile(path string, buffer []byte, limit int64) ([]byte, fs.FileInfo, error) {
	file, err := openFile(path, os.O_RDONLY, 0)
	if err != nil {
		return buffer, nil, err
	}
	defer file.Close() //nolint:errcheck // Nothing was written.
	info, err := file.Stat()
	switch {
	case err != nil:
		return buffer, nil, err
	case !info.Mode().IsRegular():
		return buffer, nil, errNotRegular
	case info.Size() > limit:
		return buffer, nil, fmt.Errorf("it is larger than the limit of %d MiB", limit>>20)
	}
	buffer = slices.Grow(buffer[:0], int(info.Size()))[:info.Size()]
	_, err = io.ReadFull(file, buffer)
	return buffer, info, err
}

var errNotRegular = errors.New("not a regular file")

// writeFile puts data at path, whole or not at all.
func (r *replacer) writeFile(path string, data []byte, mode fs.FileMode) error {
	return r.replace(path, func(temporary string) error {
		file, err := openFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if err != nil {
			return err
		}
		_, err = file.Write(data)
		return cmp.Or(err, file.Close())
	})
}

// linkFile makes path another name for the file at original.
func (r *replacer) linkFile(path, original string) error {
	var link string
	err := r.replace(path, func(temporary string) error {
		link = temporary
		return os.Link(original, temporary)
	})
	// If another build has just linked the two, renaming did nothing.
	_ = os.Remove(link)
	return err
}

// replace has create make a file in the folder of path, and renames it to path.
func (r *replacer) replace(path string, create func(temporary string) error) error {
	old, err := os.Lstat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		return errNotRegular
	}
	folder, _ := filepath.Split(path)
	temporary := folder + ".pyc-" + strconv.FormatUint(rand.Uint64(), 36)
	err = create(temporary)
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
