// Package build compiles files and trees to .pyc files, and leaves what
// python -m compileall would leave.
//
// Workers take files from one lazy walk, so memory does not grow with the
// tree. Results are reported in the order of the walk, whichever worker
// finishes first. A file that changes is written under a temporary name and renamed.
package build

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"slices"
	"sync"

	"github.com/pyc/pyc/source"
)

// A Status is what became of a source file.
type Status uint8

// The statuses.
const (
	Skipped Status = iota // not a source file; the Result carries only a note
	Compiled
	UpToDate
	Failed
)

// A Result tells of one source file, or of a path that could not be read.
type Result struct {
	Path     string
	Status   Status
	Warnings []Warning
	// Errors holds a [*source.Error] for each fault in the source.
	Errors []error
	// Stale lists the .pyc files that remain from before a failure.
	Stale []string
	Notes []string
}

// fail records err, unless another level or target has met the same.
func (r *Result) fail(err error) {
	r.Status = Failed
	if !slices.ContainsFunc(r.Errors, func(other error) bool { return other.Error() == err.Error() }) {
		r.Errors = append(r.Errors, err)
	}
}

// noteStale records the outputs that an earlier build left. They are kept,
// since one may be the last working copy.
func (r *Result) noteStale(outputs []string) {
	for _, path := range outputs {
		if info := lookAt(path); info != nil && info.Mode().IsRegular() && !slices.Contains(r.Stale, path) {
			r.Stale = append(r.Stale, path)
		}
	}
}

// A Warning is a compiler's warning, with the line that it is about.
type Warning struct {
	source.Warning
	Text string
}

// A Summary counts the results of a build.
type Summary struct {
	Compiled, UpToDate, Failed int
	// Choices lists the targets that the files were built for.
	Choices []Choice
}

// Run builds each file and folder in paths. It calls report for each result,
// one at a time. If ctx ends, it finishes the files that it has begun, and
// returns the context's error. The options must have passed [Options.Check].
func Run(ctx context.Context, paths []string, options *Options, report func(Result)) (Summary, error) {
	next, stop := iter.Pull(walk(paths, options))
	defer stop()
	q := queue{next: next, report: report, waiting: map[int]Result{}}
	var workers sync.WaitGroup
	count := min(cmp.Or(options.Workers, runtime.GOMAXPROCS(0)), maxWorkers)
	spaces, files := newWorkspacePool(count), newReplacer()
	defer files.close()
	for range count {
		workers.Go(func() {
			w := worker{Options: options, spaces: spaces, files: files}
			w.work(ctx, &q)
		})
	}
	workers.Wait()
	if len(q.summary.Choices) == 0 {
		q.summary.Choices = options.explicitChoices()
	}
	return q.summary, ctx.Err()
}

// maxWorkers is more than the workspaces can keep busy.
const maxWorkers = 16

// Count returns how many results [Run] would report.
func Count(ctx context.Context, paths []string, options *Options) (n int) {
	for range walk(paths, options) {
		if n++; ctx.Err() != nil {
			break
		}
	}
	return n
}

// A queue hands out jobs, and reports their results in the same order.
type queue struct {
	taking sync.Mutex
	next   func() (job, bool)
	taken  int

	reporting sync.Mutex
	report    func(Result)
	reported  int
	waiting   map[int]Result // finished out of turn

	summary Summary
}

func (q *queue) take() (j job, turn int, ok bool) {
	q.taking.Lock()
	defer q.taking.Unlock()
	j, ok = q.next()
	for _, choice := range j.choices {
		if !slices.ContainsFunc(q.summary.Choices, func(c Choice) bool { return c.Target == choice.Target }) {
			q.summary.Choices = append(q.summary.Choices, choice)
		}
	}
	q.taken++
	return j, q.taken - 1, ok
}

func (q *queue) finish(turn int, result Result) {
	q.reporting.Lock()
	defer q.reporting.Unlock()
	if turn != q.reported {
		q.waiting[turn] = result
		return
	}
	for ready := true; ready; result, ready = q.waiting[q.reported] {
		switch result.Status {
		case Compiled:
			q.summary.Compiled++
		case UpToDate:
			q.summary.UpToDate++
		case Failed:
			q.summary.Failed++
		}
		q.report(result)
		delete(q.waiting, q.reported)
		q.reported++
	}
}
