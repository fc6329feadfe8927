package build

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"unicode/utf8"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/text"
)

const (
	sourceSuffix = ".py"
	cacheFolder  = "__pycache__"
	separator    = string(filepath.Separator)
)

// join is os.path.join. Unlike filepath.Join it cleans nothing, since paths
// are stored as they were typed.
func join(folder, name string) string {
	switch {
	case folder == "" || filepath.IsAbs(name):
		return name
	case os.IsPathSeparator(folder[len(folder)-1]):
		return folder + name
	default:
		return folder + separator + name
	}
}

// workingFolder is os.getcwd. Unlike os.Getwd, it does not trust $PWD.
func workingFolder() string {
	folder, _ := syscall.Getwd() // Without one, no relative path can be read either.
	return folder
}

// DecodePath is os.fsdecode: each byte that is not UTF-8 becomes a surrogate.
func DecodePath(path string) string {
	if utf8.ValidString(path) {
		return path
	}
	var decoded []byte
	for path != "" {
		r, size := utf8.DecodeRuneInString(path)
		if r == utf8.RuneError && size == 1 {
			r = 0xdc00 + rune(path[0])
		}
		decoded, path = text.AppendRune(decoded, r), path[size:]
	}
	return string(decoded)
}

// storedPath returns the co_filename of a job's code.
func (o *Options) storedPath(j job, t *target.Target) string {
	path := j.path
	switch {
	case o.Replace != nil && j.root == "":
		path = join(*o.Replace, filepath.Base(path))
	case o.Replace != nil:
		path = join(*o.Replace, strings.TrimLeft(path[len(j.root):], separator))
	case o.Strip != nil:
		path = strip(path, *o.Strip, t)
	}
	if o.Prepend != nil {
		path = join(*o.Prepend, path)
	}
	return DecodePath(path)
}

func hasPathPrefix(path, prefix string) bool {
	return strings.HasPrefix(path, strings.TrimRight(prefix, separator)+separator)
}

func strip(path, prefix string, t *target.Target) string {
	if t.StripsWholePrefix && !hasPathPrefix(path, prefix) {
		return path
	}
	parts := strings.Split(path, separator)
	kept := slices.Clone(parts)
	for i, part := range strings.Split(strings.TrimRight(prefix, separator), separator) {
		if i < len(parts)-1 && part == parts[i] {
			first := slices.Index(kept, part)
			kept = slices.Delete(kept, first, first+1)
		}
	}
	return strings.Join(slices.DeleteFunc(kept, func(part string) bool { return part == "" }), separator)
}

// outputPath returns where the .pyc of the source at path goes.
func (o *Options) outputPath(path string, t *target.Target, level int) string {
	if o.Beside {
		return path + "c"
	}
	folder, name := filepath.Split(path)
	if name = strings.TrimSuffix(name, sourceSuffix); name == "" {
		name = "py" // importlib's name for a file called ".py"
	}
	name += "." + t.CacheTag()
	if level > 0 {
		name += ".opt-" + strconv.Itoa(level)
	}
	if o.CachePrefix == "" {
		return folder + cacheFolder + separator + name + ".pyc"
	}
	if !filepath.IsAbs(folder) {
		folder = join(workingFolder(), folder)
	}
	folder = strings.TrimLeft(folder[len(filepath.VolumeName(folder)):], separator)
	return join(join(o.CachePrefix, folder), name+".pyc")
}

// pathError words a failure of the system for people: without the name of the
// call, or of a temporary file.
func pathError(failure, path string, err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	} else if e, ok := errors.AsType[*os.LinkError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("%s %s: %w", failure, path, err)
}
