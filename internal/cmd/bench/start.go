package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

func init() { benchmarks["start"] = benchStart }

// A script is a short program, whose time is mostly start-up and imports.
type script struct{ name, source string }

var builtInScripts = []script{
	{"empty", ""},
	{"seven imports", "import json, re, dataclasses, typing, enum, collections, datetime\n"},
	{"using them", `import collections, datetime, json, re
from dataclasses import asdict, dataclass, field
from enum import StrEnum, auto
from typing import List, Optional

class Size(StrEnum):
    SMALL = auto()
    LARGE = auto()

@dataclass
class Order:
    size: Optional[Size] = None
    words: List[str] = field(default_factory=list)

order = Order(Size.LARGE, re.findall(r"[a-z]+", "Tea for two", re.IGNORECASE))
print(json.dumps(asdict(order)), collections.Counter(order.words), datetime.date(2020, 2, 29))
`},
}

var installedScripts = []script{
	{"from Lib", "import argparse, asyncio, email.message, http.client, subprocess, unittest\n"},
	{"import pytest", "import pytest\n"},
	{"run pytest", "import pytest\nraise SystemExit(pytest.main(['-q', '-p', 'no:cacheprovider', 'test_sample.py']))\n"},
}

const pytestSample = `import pytest

@pytest.fixture
def words():
    return "one two three".split()

@pytest.mark.parametrize("n", range(100))
def test_repeat(words, n):
    assert len(words * n) == 3 * n

def test_error(words):
    with pytest.raises(ValueError, match="not in list"):
        words.index("four")
`

func benchStart(pyc, scratch string, args []string) error {
	flags := flag.NewFlagSet("bench start [flags]", flag.ContinueOnError)
	python := flags.String("python", "python3", "the CPython to compare with")
	installed := flags.String("installed", "", "a CPython 3.13 that has pytest, to compare imports from its installation with")
	runs := flags.Int("runs", 21, "report the median of this many runs")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() != 0 || *runs < 1 {
		return errors.New("give only flags, and at least one run")
	}
	fmt.Printf("Median of %d runs\n\n| Script | CPython | pyc | Ratio |\n|---|--:|--:|--:|\n", *runs)
	if err := raceScripts(builtInScripts, *python, pyc, scratch, nil, *runs); err != nil || *installed == "" {
		return err
	}
	path, err := exec.Command(*installed, "-P", "-c", "import os, sys; print(end=os.pathsep.join(sys.path))").Output()
	if err != nil {
		return fmt.Errorf("running %s: %w", *installed, err)
	}
	if err := os.WriteFile(filepath.Join(scratch, "test_sample.py"), []byte(pytestSample), 0o600); err != nil {
		return err
	}
	return raceScripts(installedScripts, *installed, pyc, scratch, []string{"PYTHONPATH=" + string(path)}, *runs)
}

// raceScripts prints a row for each script. Only pyc gets the variables in env.
func raceScripts(scripts []script, python, pyc, scratch string, env []string, runs int) error {
	for _, s := range scripts {
		path := filepath.Join(scratch, strings.ReplaceAll(s.name, " ", "_")+".py")
		if err := os.WriteFile(path, []byte(s.source), 0o600); err != nil {
			return err
		}
		theirs, ours, err := medianTimes(runs, func() (theirs, ours *exec.Cmd) {
			theirs, ours = exec.Command(python, path), exec.Command(pyc, "run", path)
			theirs.Dir, ours.Dir, ours.Env = scratch, scratch, append(os.Environ(), env...)
			theirs.Env = append(os.Environ(), "PYTHONDONTWRITEBYTECODE=") // both then start from .pyc files
			return theirs, ours
		})
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %s |\n", s.name, timeCells(theirs, ours))
	}
	return nil
}

// medianTimes runs CPython's command and pyc's in turn, and returns their median wall times.
func medianTimes(runs int, commands func() (theirs, ours *exec.Cmd)) (theirs, ours time.Duration, err error) {
	var costs [2][]cost
	for range runs {
		first, second := commands()
		for i, command := range []*exec.Cmd{first, second} {
			c, err := measure(command)
			if err != nil || !command.ProcessState.Success() {
				return 0, 0, errors.Join(fmt.Errorf("%s failed", command), err)
			}
			costs[i] = append(costs[i], c)
		}
	}
	return median(costs[0]).wall, median(costs[1]).wall, nil
}

// timeCells returns the cells of a table for two times and their ratio.
func timeCells(theirs, ours time.Duration) string {
	return fmt.Sprintf("%.1f ms | %.1f ms | %.1fx", theirs.Seconds()*1e3, ours.Seconds()*1e3, theirs.Seconds()/ours.Seconds())
}
