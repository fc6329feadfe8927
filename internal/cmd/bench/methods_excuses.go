package main

import (
	_ "embed"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"
)

// leastSpeed is what a method must reach beside CPython, unless it has an excuse.
const leastSpeed = 0.5

// excuseTable lists the cases that may be slower. It starts with its own rules.
//
//go:embed methods/excuses.txtar
var excuseTable []byte

// An excuse is a reason to be slow, with the cases that it holds for.
type excuse struct {
	reason       string
	small, large []*regexp.Regexp // by size
}

func parseExcuses(table []byte) ([]excuse, error) {
	var excuses []excuse
	for _, file := range txtar.Parse(table).Files {
		e := excuse{reason: file.Name}
		for line := range strings.Lines(string(file.Data)) {
			size, pattern, _ := strings.Cut(strings.TrimSpace(line), " ")
			cases, err := regexp.Compile("^(?:" + pattern + ")")
			switch {
			case size == "":
			case err != nil:
				return nil, fmt.Errorf("excuse %q: %w", e.reason, err)
			case size == "small":
				e.small = append(e.small, cases)
			case size == "large":
				e.large = append(e.large, cases)
			case size == "both":
				e.small, e.large = append(e.small, cases), append(e.large, cases)
			default:
				return nil, fmt.Errorf("excuse %q: %q is not a size", e.reason, size)
			}
		}
		excuses = append(excuses, e)
	}
	return excuses, nil
}

func (e excuse) covers(row comparison) bool {
	const smallSize = 10
	patterns := e.small
	if row.ours.Size > smallSize {
		patterns = e.large
	}
	return slices.ContainsFunc(patterns, func(cases *regexp.Regexp) bool { return cases.MatchString(row.name()) })
}

// reviewSlow sums up the slow rows by their first excuse. It has those that have none timed
// again, and fails if any is still slow. The rows start with the slowest.
func reviewSlow(w io.Writer, rows []comparison, excuses []excuse, retime func(comparison) (comparison, error)) error {
	excused := make([][]comparison, len(excuses))
	var summary, recovered, unexcused []string
	for _, row := range rows {
		if row.speed() >= leastSpeed {
			break
		}
		if i := slices.IndexFunc(excuses, func(e excuse) bool { return e.covers(row) }); i >= 0 {
			excused[i] = append(excused[i], row)
			continue
		}
		switch again, err := retime(row); {
		case err != nil:
			return err
		case again.speed() < leastSpeed:
			unexcused = append(unexcused, again.String())
		default:
			recovered = append(recovered, again.String()+"\n")
		}
	}
	for i, slow := range excused {
		if len(slow) > 0 {
			summary = append(summary, fmt.Sprintf("%8d from %.2fx, median %.2fx: %s\n",
				len(slow), slow[0].speed(), slow[len(slow)/2].speed(), excuses[i].reason))
		}
	}
	if len(recovered) > 0 {
		summary = append(summary, fmt.Sprintf("%8d fast enough when timed alone:\n", len(recovered)))
	}
	if _, err := io.WriteString(w, strings.Join(append(summary, recovered...), "")); err != nil {
		return err
	}
	if len(unexcused) > 0 {
		return fmt.Errorf("%d below %vx with no excuse:\n%s", len(unexcused), leastSpeed, strings.Join(unexcused, "\n"))
	}
	return nil
}
