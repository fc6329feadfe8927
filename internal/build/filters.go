package build

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pyc/pyc/source"
)

// An action is what to do with a warning.
type action uint8

const (
	show action = iota
	ignore
	fail
)

// A filter is an item of PYTHONWARNINGS: action:message:category:module:line.
// A part that is empty matches every warning.
type filter struct {
	action                    action
	message, category, module string
	line                      int
}

func parseFilters(list string) (filters []filter, complaints []string) {
	for item := range strings.SplitSeq(list, ",") {
		if strings.TrimSpace(item) == "" {
			continue
		}
		if f, err := parseFilter(item); err != nil {
			complaints = append(complaints, fmt.Sprintf("ignoring %q in PYTHONWARNINGS: %v", item, err))
		} else {
			filters = append(filters, f)
		}
	}
	return filters, complaints
}

func parseFilter(item string) (filter, error) {
	var parts [5]string
	given := strings.Split(item, ":")
	if len(given) > len(parts) {
		return filter{}, errors.New("too many fields")
	}
	for i, part := range given {
		parts[i] = strings.TrimSpace(part)
	}
	f := filter{message: strings.ToLower(parts[1]), category: strings.TrimPrefix(parts[2], "builtins."), module: parts[3]}
	abbreviates := func(word string) bool { return strings.HasPrefix(word, parts[0]) }
	switch {
	case slices.ContainsFunc([]string{"default", "always", "all", "module", "once"}, abbreviates):
	case abbreviates("ignore"):
		f.action = ignore
	case abbreviates("error"):
		f.action = fail
	default:
		return filter{}, errors.New("unknown action")
	}
	if parts[4] != "" {
		var err error
		if f.line, err = strconv.Atoi(parts[4]); err != nil || f.line < 0 {
			return filter{}, errors.New("invalid line number")
		}
	}
	return f, nil
}

func (f filter) matches(w source.Warning) bool {
	return strings.HasPrefix(strings.ToLower(w.Message), f.message) &&
		(f.category == "" || f.category == "Warning" || f.category == string(w.Class)) &&
		(f.module == "" || f.module == strings.TrimSuffix(w.Filename, sourceSuffix)) &&
		(f.line == 0 || f.line == w.Line)
}

// actionFor returns what the last filter that matches w says, or Python's default.
func (e *Environment) actionFor(w source.Warning) action {
	for _, f := range slices.Backward(e.filters) {
		if f.matches(w) {
			return f.action
		}
	}
	if w.Class == source.DeprecationWarning {
		return ignore
	}
	return show
}
