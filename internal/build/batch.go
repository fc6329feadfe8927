package build

import (
	"bytes"
	"runtime"
	"slices"
)

// A batch is what a worker has compiled and not yet written. The compiler and the
// system push each other out of the processor's caches, so they take longer turns.
type batch struct {
	data     []byte // the contents of the products
	products []product
	results  []turnResult // which are not reported until their products are written
}

type turnResult struct {
	turn int
	*Result
}

const (
	maxBatchFiles = 32
	maxBatchBytes = maxKept / 2
)

// finishBatch writes the batch and reports its results.
func (w *worker) finishBatch(q *queue) {
	w.writeBatch()
	for _, result := range w.batch.results {
		q.finish(result.turn, *result.Result)
	}
	w.batch.results = w.batch.results[:0]
}

func (w *worker) writeBatch() {
	b := &w.batch
	if len(b.products) > 0 {
		// A goroutine that has run for long loses its processor in a system call,
		// and the runtime's monitor then wakes dozens of times before it calms down.
		runtime.Gosched()
	}
	for _, p := range b.products {
		if written, err := w.write(p); err != nil {
			p.result.fail(err)
			p.result.noteStale(p.outputs[written:])
		}
	}
	clear(b.products)
	if b.data, b.products = b.data[:0], b.products[:0]; cap(b.data) > maxKept {
		b.data = nil
	}
}

// write writes each level of p that was compiled. It returns how many it finished.
func (w *worker) write(p product) (int, error) {
	for i, data := range p.contents {
		var err error
		switch path := p.outputs[i]; {
		case w.CheckOnly || slices.Contains(p.outputs[i+1:], path):
		case w.HardlinkDupes && i > 0 && bytes.Equal(data, p.contents[i-1]):
			err = w.files.linkFile(path, p.outputs[i-1])
		case p.isFirst:
			err = w.writeFile(path, nil, data, p.mode)
		default:
			err = w.writeFile(path, lookAt(path), data, p.mode)
		}
		if err != nil {
			return i, pathError("cannot write", p.outputs[i], err)
		}
	}
	return len(p.contents), p.err
}
