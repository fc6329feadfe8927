//go:build !unix

package build

import (
	"io/fs"
	"os"
)

type file struct{ *os.File }

func openFile(path string, flags int, mode fs.FileMode) (file, error) {
	f, err := os.OpenFile(path, flags, mode)
	return file{f}, err
}

func (f file) facts() (facts, error) {
	info, err := f.Stat()
	if err != nil {
		return facts{}, err
	}
	return factsOf(info), nil
}

var rename = os.Rename
