package build

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pyc/pyc/code/marshal"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/sre"
)

// DefaultLevel stands for the level that PYTHONOPTIMIZE gives.
const DefaultLevel = -1

const maxLevel = 2

// Options hold compileall's flags and variables, and pyc's own.
type Options struct {
	// Targets, if empty, are found from where each file lies.
	Targets []*target.Target
	// Levels, if empty, is DefaultLevel alone.
	Levels       []int
	Invalidation marshal.Invalidation
	Workers      int // 0 means one for each core

	Force         bool // rebuild files that are up to date
	CheckOnly     bool // compile everything, and write nothing
	Beside        bool // write x.pyc beside x.py
	HardlinkDupes bool

	MaxDepth   int          // how many levels of folders to enter below a named one
	Exclude    *sre.Pattern // skips the files whose paths it matches
	LinksBelow string       // if set, skips links to files outside this folder

	// These change the stored path. Each is nil when it is not given.
	Replace, Strip, Prepend *string

	Environment
}

// Environment holds what the environment's variables say.
type Environment struct {
	Reproducible bool   // SOURCE_DATE_EPOCH
	CachePrefix  string // PYTHONPYCACHEPREFIX
	Optimize     int    // PYTHONOPTIMIZE
	NoColumns    bool   // PYTHONNODEBUGRANGES
	MaxIntDigits int    // PYTHONINTMAXSTRDIGITS; 0 is the default, and -1 no limit
	VirtualEnv   string // VIRTUAL_ENV
	filters      []filter
}

// ReadEnvironment reads the variables that compileall heeds. As Python does,
// it leaves out a warning filter that it cannot read, with a complaint.
func ReadEnvironment(getenv func(string) string) (env Environment, complaints []string, err error) {
	env = Environment{
		Reproducible: getenv("SOURCE_DATE_EPOCH") != "",
		CachePrefix:  getenv("PYTHONPYCACHEPREFIX"),
		NoColumns:    getenv("PYTHONNODEBUGRANGES") != "",
		VirtualEnv:   getenv("VIRTUAL_ENV"),
	}
	if value := getenv("PYTHONOPTIMIZE"); value != "" {
		level, err := strconv.ParseInt(strings.TrimLeft(value, " \t"), 10, 32)
		if env.Optimize = int(level); err != nil || level < 0 {
			env.Optimize = 1
		}
	}
	if value := getenv("PYTHONINTMAXSTRDIGITS"); value != "" {
		const leastLimit = 640
		limit, err := strconv.Atoi(value)
		if err != nil || limit != 0 && limit < leastLimit {
			return env, nil, fmt.Errorf("PYTHONINTMAXSTRDIGITS is %q: it must be at least %d, or 0 for no limit", value, leastLimit)
		}
		if env.MaxIntDigits = limit; limit == 0 {
			env.MaxIntDigits = -1
		}
	}
	env.filters, complaints = parseFilters(getenv("PYTHONWARNINGS"))
	return env, complaints, nil
}

// Check puts the levels in order, drops repeats of them and of the targets,
// and refuses options that contradict each other.
func (o *Options) Check() error {
	if o.Levels = slices.Compact(slices.Sorted(slices.Values(o.Levels))); len(o.Levels) == 0 {
		o.Levels = []int{DefaultLevel}
	}
	o.Targets = slices.DeleteFunc(target.All(), func(t *target.Target) bool { return !slices.Contains(o.Targets, t) })
	sharesName := o.Beside || o.Levels[0] == DefaultLevel && slices.Contains(o.Levels, o.Optimize)
	switch {
	case o.Levels[0] < DefaultLevel || o.Levels[len(o.Levels)-1] > maxLevel:
		return errors.New("-o takes 0, 1 or 2, or -1 to follow PYTHONOPTIMIZE")
	case o.Workers < 0:
		return errors.New("-j takes a number of workers, or 0 for one on each core")
	case o.Replace != nil && (o.Strip != nil || o.Prepend != nil):
		return errors.New("-d cannot be used with -s or -p")
	case o.Beside && len(o.Targets) > 1:
		return errors.New("-b cannot be used with several targets: they would share one file")
	case o.HardlinkDupes && len(o.Levels) < 2:
		return errors.New("--hardlink-dupes needs at least two levels (-o)")
	case o.HardlinkDupes && sharesName:
		return errors.New("--hardlink-dupes cannot be used when two levels share one file name")
	}
	return nil
}

// level returns what an item of Levels stands for. PYTHONOPTIMIZE can take it
// above maxLevel, which then shows in the file's name.
func (o *Options) level(requested int) int {
	if requested == DefaultLevel {
		return o.Optimize
	}
	return requested
}

// ParseList returns the paths in the text of a file given to -i.
func ParseList(list string) (paths []string) {
	isNewline := func(r rune) bool { return r == '\n' || r == '\r' }
	for line := range strings.FieldsFuncSeq(strings.TrimPrefix(list, "\ufeff"), isNewline) {
		if path := strings.TrimSpace(line); path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}
