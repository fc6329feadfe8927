package build

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code/marshal"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/source"
)

// A worker builds one file after another, in memory that it reuses.
type worker struct {
	*Options
	loan     // while it compiles
	spaces   *workspacePool
	skimmer  marshal.Skimmer
	files    *replacer
	existing []byte // a .pyc from an earlier build
	batch    batch

	result *Result
	warned map[source.Warning]bool
}

// maxKept is the largest buffer that a worker keeps from file to file.
const maxKept = 1 << 20

// A product is what one source becomes for one target.
type product struct {
	target  *target.Target
	stored  string   // co_filename
	outputs []string // one for each level
	isFirst bool     // none of them exists

	// Once it has been compiled:
	result   *Result
	mode     fs.FileMode
	contents [][]byte // of the outputs, as far as the first that failed
	err      error
}

// work builds the queue's files until there are none left, or ctx ends.
func (w *worker) work(ctx context.Context, q *queue) {
	for ctx.Err() == nil {
		j, turn, ok := q.take()
		if !ok {
			break
		}
		w.build(j)
		w.batch.results = append(w.batch.results, turnResult{turn, w.result})
		if len(w.batch.products) == 0 || len(w.batch.results) == maxBatchFiles {
			w.finishBatch(q)
		}
	}
	w.finishBatch(q)
}

func (w *worker) build(j job) {
	w.result, w.warned = &Result{Path: j.path}, nil
	switch {
	case j.err != nil:
		w.result.fail(j.err)
	case j.note != "":
		w.result.Notes = []string{j.note}
	default:
		w.buildFile(j)
	}
}

func (w *worker) buildFile(j job) {
	products := w.outdated(j)
	if len(products) == 0 {
		w.result.Status = UpToDate
		return
	}
	w.result.Status = Compiled
	src, found, readErr := readFile(j.path, parser.MaxSize, func(size int) []byte {
		if w.loan = w.spaces.borrow(size); size > cap(w.src) {
			w.src = make([]byte, max(size, w.size, min(2*cap(w.src), hugeSource)))
		}
		return w.src
	})
	if w.workspace != nil {
		w.src = src
		defer func() {
			w.spaces.giveBack(w.loan)
			w.loan = loan{}
		}()
	}
	if readErr != nil {
		readErr = pathError("cannot read", j.path, readErr)
	}
	for _, p := range products {
		if p.result, p.err = w.result, readErr; readErr == nil {
			p.err = w.make(&p, found)
		}
		if w.batch.products = append(w.batch.products, p); len(w.batch.data) >= maxBatchBytes {
			w.writeBatch()
		}
	}
	w.quoteLines(products[0].target)
}

// outdated returns the products of j that have to be made.
func (w *worker) outdated(j job) (products []product) {
	var info fs.FileInfo
	if !j.isFirst && !w.Force && !w.CheckOnly && !w.Invalidation.Hashed() {
		info, _ = os.Stat(j.path) // If this fails so will reading, which reports it.
	}
	for _, choice := range j.choices {
		p := product{target: choice.Target, stored: w.storedPath(j, choice.Target), isFirst: j.isFirst}
		for _, level := range w.Levels {
			p.outputs = append(p.outputs, w.outputPath(j.path, p.target, w.level(level)))
		}
		if info == nil || !w.isCurrent(p, factsOf(info)) {
			products = append(products, p)
		}
	}
	return products
}

// isCurrent reports whether each output is whole, and has the header and the
// stored path that it would be given now.
func (w *worker) isCurrent(p product, source facts) bool {
	for _, path := range p.outputs {
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			return false // Opening a pipe would block.
		}
		data, err := w.readExisting(path)
		if err != nil {
			return false
		}
		if header, err := marshal.ReadHeader(data); err != nil || header != w.header(p.target, source) {
			return false
		}
		if stored, whole := w.skimmer.Filename(data); !whole || string(stored) != p.stored {
			return false
		}
	}
	return true
}

// readExisting returns the contents of a .pyc, which are valid until the next call.
func (w *worker) readExisting(path string) ([]byte, error) {
	data, _, err := readFile(path, math.MaxInt32, func(int) []byte { return w.existing })
	if cap(data) <= maxKept {
		w.existing = data
	}
	return data, err
}

func (w *worker) header(t *target.Target, source facts) marshal.Header {
	if w.Invalidation.Hashed() {
		return marshal.Header{Target: t, Invalidation: w.Invalidation, Hash: marshal.SourceHash(t, w.src)}
	}
	return marshal.Header{Target: t, ModTime: uint32(source.modified), Size: uint32(source.size)}
}

// make compiles each level of p.
func (w *worker) make(p *product, source facts) error {
	header := w.header(p.target, source)
	if w.batch.data == nil {
		w.batch.data = make([]byte, 0, maxKept) // pages that are never touched cost nothing
	}
	p.mode = (source.mode | 0o200) & 0o666
	for _, level := range w.Levels {
		data, err := w.compile(header, p.stored, w.level(level))
		if err != nil {
			return err
		}
		w.batch.data, p.contents = data, append(p.contents, data[len(w.batch.data):])
	}
	return nil
}

// compile returns the batch's data, with the .pyc of w.src appended.
func (w *worker) compile(header marshal.Header, stored string, level int) (data []byte, err error) {
	defer func() { // A fault of ours in one file must not cost the user the others.
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error while compiling %s: %v", w.result.Path, fault)
			*w.workspace = workspace{src: w.src}
		}
	}()
	c, err := w.compiler.Compile(stored, w.src, pyc.Options{
		Target:       header.Target,
		Optimize:     min(level, maxLevel),
		Warn:         w.warn,
		NoColumns:    w.NoColumns,
		MaxIntDigits: w.MaxIntDigits,
		// c is written out before the next file is read.
		BorrowSource: true,
		Transient:    true,
	})
	if err == nil {
		if data, err = w.writer.AppendFile(w.batch.data, header, c); err != nil {
			err = &source.Error{Class: source.ValueError, Message: err.Error()}
		}
	}
	if e, ok := errors.AsType[*source.Error](err); ok {
		e.Filename = w.result.Path // where it is, and not where it will be
	}
	return data, err
}

func (w *worker) warn(warning source.Warning) error {
	switch w.actionFor(warning) {
	case fail:
		return &source.Error{
			Class: source.SyntaxError, Message: warning.Message, Position: warning.Position,
			Text: parser.Line(w.src, warning.Line, parser.Options{Target: target.Default()}),
			Note: fmt.Sprintf("PYTHONWARNINGS turns this %s into an error", warning.Class),
		}
	case show:
		// Each level and target finds the same warnings again.
		if warning.Filename = w.result.Path; !w.warned[warning] {
			if w.warned == nil {
				w.warned = map[source.Warning]bool{}
			}
			w.warned[warning] = true
			w.result.Warnings = append(w.result.Warnings, Warning{Warning: warning})
		}
	}
	return nil
}

// quoteLines gives each warning its source line.
func (w *worker) quoteLines(t *target.Target) {
	if len(w.result.Warnings) == 0 {
		return
	}
	line := parser.Lines(w.src, parser.Options{Target: t})
	for i, warning := range w.result.Warnings {
		w.result.Warnings[i].Text = line(warning.Line)
	}
}
