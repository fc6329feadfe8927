package build

import (
	"cmp"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pyc/pyc/internal/sre"
)

// A job is a source file to build, or else an error or a note to pass on.
type job struct {
	path    string
	root    string // the named folder in which it was found; empty for a named file
	choices []Choice
	// isFirst is set if its folder had no __pycache__, where there is then nothing to look for.
	isFirst bool
	err     error
	note    string
}

type walker struct {
	*Options
	yield      func(job) bool
	stopped    bool
	matcher    sre.Matcher
	linksBelow string          // resolved, with a final separator
	clues      map[string]clue // for the folders above named paths
	noted      map[string]bool
}

// walk yields the named paths in order, each folder depth first by name.
func walk(paths []string, options *Options) iter.Seq[job] {
	return func(yield func(job) bool) {
		w := walker{Options: options, yield: yield, clues: map[string]clue{}, noted: map[string]bool{}}
		if w.LinksBelow != "" {
			w.linksBelow = join(resolve(w.LinksBelow), "")
		}
		for _, path := range paths {
			if !w.stopped {
				w.named(path)
			}
		}
	}
}

func (w *walker) emit(j job) { w.stopped = w.stopped || !w.yield(j) }

// noteOnce passes on the first note about a subject.
func (w *walker) noteOnce(subject, format string, args ...any) {
	if !w.noted[subject] {
		w.noted[subject] = true
		w.emit(job{path: subject, note: fmt.Sprintf(format, args...)})
	}
}

func (w *walker) named(path string) {
	info, err := os.Lstat(path)
	isLink := err == nil && info.Mode()&fs.ModeSymlink != 0
	if isLink {
		info, err = os.Stat(path)
	}
	switch {
	case err != nil:
		w.emit(job{path: path, err: pathError("cannot read", path, err)})
	case info.IsDir():
		absolute := resolve(path)
		w.folder(path, path, absolute, w.clueAbove(absolute), w.MaxDepth)
	case !info.Mode().IsRegular():
		w.emit(job{path: path, err: fmt.Errorf("cannot read %s: not a regular file or a folder", path)})
	case w.wants(path, isLink):
		folder, name := filepath.Split(path)
		w.file(job{path: path}, w.clueAbove(filepath.Join(resolve(folder), name)))
	}
}

// clueAbove returns the clue for the folder that holds an absolute path.
func (w *walker) clueAbove(path string) clue {
	folder := filepath.Dir(path)
	c, known := w.clues[folder]
	if known {
		return c
	}
	if folder != path {
		c = clueAt(folder, w.clueAbove(folder), true)
		w.clues[folder] = c
	} else if w.VirtualEnv != "" && len(w.Targets) == 0 {
		c = venvClue(w.VirtualEnv)
	}
	return c
}

func (w *walker) folder(root, path, absolute string, above clue, depth int) {
	entries, err := os.ReadDir(path)
	if err != nil {
		w.emit(job{path: path, err: pathError("cannot list", path, err)})
	}
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name })
	}
	here, isFirst := clueAt(absolute, above, has(venvConfig)), !w.Beside && w.CachePrefix == "" && !has(cacheFolder)
	for _, entry := range entries {
		switch name := entry.Name(); {
		case w.stopped:
			return
		case entry.IsDir():
			if depth > 0 && name != cacheFolder {
				w.folder(root, join(path, name), join(absolute, name), here, depth-1)
			}
		case strings.HasSuffix(name, sourceSuffix):
			file, isLink := join(path, name), entry.Type()&fs.ModeSymlink != 0
			if (entry.Type().IsRegular() || isLink && isRegular(file)) && w.wants(file, isLink) {
				w.file(job{path: file, root: root, isFirst: isFirst}, here)
			}
		}
	}
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func (w *walker) wants(path string, isLink bool) bool {
	if !strings.HasSuffix(path, sourceSuffix) {
		return false
	}
	if w.Exclude != nil {
		excluded, err := w.matcher.Run(w.Exclude, DecodePath(path), 0, sre.Search)
		if err != nil {
			w.emit(job{path: path, err: pathError("cannot match -x against", path, err)})
		}
		if excluded || err != nil {
			return false
		}
	}
	return !isLink || w.linksBelow == "" || strings.HasPrefix(resolve(path), w.linksBelow)
}

// file yields j with the targets that it is to be built for.
func (w *walker) file(j job, c clue) {
	if j.choices = w.explicitChoices(); j.choices == nil {
		var err error
		if j.choices, err = c.choose(); err != nil {
			if !w.noted[c.from] {
				w.noted[c.from] = true
				w.emit(job{path: c.from, err: err})
			}
			return
		}
	} else if c.version != "" && !slices.ContainsFunc(j.choices, func(choice Choice) bool { return choice.Target.String() == c.version }) {
		w.noteOnce(c.from, "%s is for Python %s, which will not load the files built for --target", c.from, c.version)
	}
	if w.Strip != nil && !hasPathPrefix(j.path, *w.Strip) {
		w.noteOnce(cmp.Or(j.root, *w.Strip), "-s %s is not a prefix of %s", *w.Strip, j.path)
	}
	w.emit(j)
}

// resolve returns path made absolute, with links followed as far as it exists.
func resolve(path string) string {
	if !filepath.IsAbs(path) {
		path = join(workingFolder(), path)
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return filepath.Clean(path)
}
