package main

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/txtar"
)

func init() { benchmarks["methods"] = benchMethods }

var (
	// methodTable is what "bench methods" times. It starts with its own rules.
	//
	//go:embed methods/cases.txtar
	methodTable []byte
	//go:embed methods/driver.py
	methodDriver string
)

// A section holds the cases of some modules and types. The driver reads it as JSON.
type section struct {
	Owners   []string          `json:"owners"`
	Fixtures map[string]string `json:"fixtures"`
	Cases    []string          `json:"cases"`
	Untimed  []string          `json:"untimed"`
}

// A timing is what the driver reports of one case at one size.
type timing struct {
	Case        string  `json:"case"`
	Size        int     `json:"size"` // 0 if the case has none
	Nanoseconds float64 `json:"ns"`
}

// A comparison is one row of the report.
type comparison struct {
	owner        string
	theirs, ours timing
}

func (c comparison) speed() float64 { return c.theirs.Nanoseconds / c.ours.Nanoseconds }

func (c comparison) name() string { return c.owner + ": " + c.ours.Case }

func (c comparison) String() string {
	return fmt.Sprintf("%7.2fx %12.0f %12.0f %7d  %s", c.speed(), c.theirs.Nanoseconds, c.ours.Nanoseconds, c.ours.Size, c.name())
}

func benchMethods(pyc, scratch string, args []string) error {
	flags := flag.NewFlagSet("bench methods [flags] [REGEXP]", flag.ContinueOnError)
	python := flags.String("python", "python3", "the CPython to compare with")
	budget := flags.Duration("time", 5*time.Millisecond, "repeat each case for this long")
	runs := flags.Int("runs", 1, "time each section so often, and take each case's least time")
	below := flags.Float64("below", math.Inf(1), "list only the cases that are slower than this ratio")
	missing := flags.Bool("missing", false, "time nothing, and list the public callables that have no case")
	if err := flags.Parse(args); err != nil {
		return err
	}
	filter, err := regexp.Compile(flags.Arg(0))
	if err != nil {
		return err
	}
	sections, ours := parseSections(methodTable), []string{pyc, "run"}
	if *missing {
		names, err := drive[string](ours, scratch, sections, "missing")
		fmt.Println(strings.Join(names, "\n"))
		return err
	}
	var rows []comparison
	for _, s := range sections {
		s.Cases = slices.DeleteFunc(s.Cases, func(c string) bool { return !filter.MatchString(s.Owners[0] + ": " + c) })
		more, err := s.compare([]string{*python}, ours, scratch, *budget, *runs)
		if err != nil {
			return fmt.Errorf("%s: %w", s.Owners[0], err)
		}
		rows = append(rows, more...)
	}
	if len(rows) == 0 {
		return errors.New("no case matches")
	}
	printComparisons(rows, *below)
	excuses, err := parseExcuses(excuseTable)
	if err != nil {
		return err
	}
	return reviewSlow(os.Stdout, rows, excuses, func(row comparison) (comparison, error) {
		alone := sections[slices.IndexFunc(sections, func(s section) bool { return s.Owners[0] == row.owner })]
		alone.Cases = []string{row.ours.Case}
		again, err := alone.compare([]string{*python}, ours, scratch, *budget, max(*runs, 3))
		if err != nil {
			return row, err
		}
		return again[slices.IndexFunc(again, func(c comparison) bool { return c.ours.Size == row.ours.Size })], nil
	})
}

// parseSections reads the table. Each section gets the fixtures that stand before the first.
func parseSections(table []byte) []section {
	archive := txtar.Parse(table)
	var sections []section
	for _, file := range archive.Files {
		s := section{Owners: strings.Fields(file.Name), Fixtures: map[string]string{}, Untimed: []string{}}
		for line := range strings.Lines(string(archive.Comment) + string(file.Data)) {
			line = strings.TrimSpace(line)
			names, isUntimed := strings.CutPrefix(line, "untimed: ")
			switch name, expression, isFixture := strings.Cut(line, " := "); {
			case line == "" || line[0] == '#':
			case isUntimed:
				names, _, _ = strings.Cut(names, "#")
				s.Untimed = append(s.Untimed, strings.Fields(names)...)
			case isFixture:
				s.Fixtures[name] = expression
			default:
				s.Cases = append(s.Cases, expand(line)...)
			}
		}
		sections = append(sections, s)
	}
	return sections
}

// choices matches $(a list of words), which may hold parentheses one level deep.
var choices = regexp.MustCompile(`\$\(((?:[^()]|\([^()]*\))*)\)`)

// expand returns a line for each way to take one word from every list of choices in it.
func expand(line string) []string {
	at := choices.FindStringSubmatchIndex(line)
	if at == nil {
		return []string{line}
	}
	var lines []string
	for word := range strings.FieldsSeq(line[at[2]:at[3]]) {
		lines = append(lines, expand(line[:at[0]]+word+line[at[1]:])...)
	}
	return lines
}

// compare times the section's cases on two interpreters, each in a fresh process.
func (s *section) compare(python, pyc []string, scratch string, budget time.Duration, runs int) ([]comparison, error) {
	var rows []comparison
	for run := 0; run < runs && len(s.Cases) > 0; run++ {
		var timings [2][]timing
		for i, interpreter := range [][]string{python, pyc} {
			var err error
			if timings[i], err = drive[timing](interpreter, scratch, s, "time", fmt.Sprint(budget.Nanoseconds())); err != nil {
				return nil, err
			}
		}
		for i, theirs := range timings[0] {
			if run == 0 {
				rows = append(rows, comparison{s.Owners[0], theirs, timings[1][i]})
			}
			rows[i].theirs.Nanoseconds = min(rows[i].theirs.Nanoseconds, theirs.Nanoseconds)
			rows[i].ours.Nanoseconds = min(rows[i].ours.Nanoseconds, timings[1][i].Nanoseconds)
		}
	}
	return rows, nil
}

// drive runs the driver in a folder, with JSON for its input and its output.
func drive[T any](interpreter []string, folder string, input any, args ...string) (output []T, err error) {
	encoded, err := json.Marshal(input)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(interpreter[0], slices.Concat(interpreter[1:], []string{"-c", methodDriver}, args)...)
	if cmd.Path, err = filepath.Abs(cmd.Path); err != nil { // or it would be taken from the folder
		return nil, err
	}
	cmd.Dir, cmd.Stdin, cmd.Stderr = folder, bytes.NewReader(encoded), os.Stderr
	if encoded, err = cmd.Output(); err != nil {
		return nil, fmt.Errorf("%s: %w", interpreter[0], err)
	}
	return output, json.Unmarshal(encoded, &output)
}

func printComparisons(rows []comparison, below float64) {
	slices.SortStableFunc(rows, func(a, b comparison) int { return cmp.Compare(a.speed(), b.speed()) })
	fmt.Printf("%8s %12s %12s %7s  %s\n", "speed", "CPython ns", "pyc ns", "size", "case")
	logSum, slow := 0.0, 0
	for _, row := range rows {
		if logSum += math.Log(row.speed()); row.speed() < leastSpeed {
			slow++
		}
		if row.speed() < below {
			fmt.Println(row)
		}
	}
	fmt.Printf("%7.2fx geometric mean of %d, of which %d are below %vx\n", math.Exp(logSum/float64(len(rows))), len(rows), slow, leastSpeed)
}
