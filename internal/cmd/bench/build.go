package main

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

func init() { benchmarks["build"] = benchBuild }

// A scenario is one way to run pyc build and compileall, with the same flags.
type scenario struct {
	name    string
	workers int
	force   bool
	over    leftovers
}

// leftovers says whose .pyc files a build finds.
type leftovers uint8

const (
	nobodys leftovers = iota
	itsOwn
	theOthers
)

var scenarios = []scenario{
	{"first build, 1 worker on 1 core", 1, true, nobodys},
	{"first build, 2 workers on 2 cores", 2, true, nobodys},
	{"over the other's files, 1 worker on 1 core", 1, true, theOthers},
	{"over the other's files, 2 workers on 2 cores", 2, true, theOthers},
	{"nothing changed, 1 core", 1, false, theOthers},
	{"over its own files, 1 worker on 1 core", 1, true, itsOwn},
	{"over its own files, 2 workers on 2 cores", 2, true, itsOwn},
}

func benchBuild(pyc, scratch string, args []string) error {
	flags := flag.NewFlagSet("bench build [flags] FOLDER", flag.ContinueOnError)
	python := flags.String("python", "python3", "the CPython to compare with, which also sets the target")
	runs := flags.Int("runs", 3, "report the median of this many runs")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() != 1 || *runs < 1 {
		return errors.New("name one folder of Python files, after the flags")
	}
	version, err := versionOf(*python)
	if err != nil {
		return err
	}
	shared, own := filepath.Join(scratch, "tree"), [2]string{filepath.Join(scratch, "theirs"), filepath.Join(scratch, "ours")}
	var files, lines int
	for _, tree := range [...]string{shared, own[0], own[1]} {
		if files, lines, err = copySources(tree, flags.Arg(0)); err != nil {
			return err
		}
	}
	fmt.Printf("Python %s, %d files, %d lines, median of %d runs\n\n", version, files, lines, *runs)
	fmt.Println("| Build | compileall | pyc | Ratio | pyc's peak memory |\n|---|--:|--:|--:|--:|")
	tools := [2][]string{{*python, "-m", "compileall"}, {pyc, "build", "--target", version}}
	for i, tool := range tools {
		if _, err := (scenario{workers: 2}).measure(tool, own[i]); err != nil {
			return err
		}
	}
	for _, s := range scenarios {
		var costs [2][]cost
		for range *runs {
			for i, tool := range tools { // in turn, so that both meet the same noise
				tree := shared
				if s.over == itsOwn {
					tree = own[i]
				}
				c, err := s.measure(tool, tree)
				if err != nil {
					return err
				}
				costs[i] = append(costs[i], c)
			}
		}
		theirs, ours := median(costs[0]), median(costs[1])
		fmt.Printf("| %s | %.3f s | %.3f s | %.1fx | %d MB |\n", s.name, theirs.wall.Seconds(), ours.wall.Seconds(),
			theirs.wall.Seconds()/ours.wall.Seconds(), ours.memory/1e6)
	}
	return nil
}

func (s scenario) measure(tool []string, tree string) (cost, error) {
	command := slices.Concat([]string{"taskset", "-c", fmt.Sprint("0-", s.workers-1)}, tool, []string{"-q", "-j", strconv.Itoa(s.workers), tree})
	if s.force {
		command = append(command, "-f")
	}
	if s.over == nobodys {
		if err := removeCaches(tree); err != nil {
			return cost{}, err
		}
	}
	var output bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdout, cmd.Stderr = &output, &output
	c, err := measure(cmd)
	// Both tools exit with 1 when a file is too new for the target, having built the rest.
	if err == nil && !cmd.ProcessState.Success() && !bytes.Contains(output.Bytes(), []byte("SyntaxError")) {
		err = fmt.Errorf("%s failed:\n%.2000s", strings.Join(command, " "), output.String())
	}
	return c, err
}

func removeCaches(tree string) error {
	return filepath.WalkDir(tree, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "__pycache__" {
			return cmp.Or(os.RemoveAll(path), fs.SkipDir)
		}
		return err
	})
}

func median(costs []cost) cost {
	slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(a.wall, b.wall) })
	return costs[len(costs)/2]
}

// copySources copies the .py files below from, and counts them and their lines.
func copySources(to, from string) (files, lines int, err error) {
	tree := os.DirFS(from)
	err = fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !strings.HasSuffix(path, ".py") {
			return err
		}
		src, err := fs.ReadFile(tree, path)
		files, lines, path = files+1, lines+bytes.Count(src, []byte("\n")), filepath.Join(to, path)
		return cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, src, 0o666))
	})
	return files, lines, err
}
