package build

import (
	"slices"
	"sync"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code/marshal"
)

// A workspace is the memory in which a file is compiled. It stays as large as
// the largest file has made it: some fifty times the size of the source.
type workspace struct {
	compiler pyc.Compiler
	writer   marshal.Writer
	src      []byte
}

// The workspaces together serve at most sourceBudget bytes of source, however
// many workers there are. A huge source counts as only part of that, so that
// small ones go on beside it, but no second huge one. A tiny one counts as more
// than it is, which bounds the number of workspaces.
const (
	sourceBudget = 1 << 20
	hugeSource   = sourceBudget * 2 / 3
	leastSource  = sourceBudget / 16
)

// A workspacePool lends workspaces, first come first served.
type workspacePool struct {
	share int        // a workspace up to this size is worth keeping for any source
	queue sync.Mutex // held by the one borrower who may be waiting for room

	mu       sync.Mutex
	returned sync.Cond
	idle     []loan // from the smallest
	total    int    // the sizes of all, lent or idle
}

// A loan is a workspace, and the size of the largest source that it has served.
type loan struct {
	*workspace
	size int
}

func newWorkspacePool(workers int) *workspacePool {
	p := &workspacePool{share: max(sourceBudget/workers, 2*leastSource)}
	p.returned.L = &p.mu
	return p
}

// borrow waits for a workspace for a source of size bytes.
func (p *workspacePool) borrow(size int) loan {
	size = min(max(size, leastSource), hugeSource)
	p.queue.Lock()
	defer p.queue.Unlock()
	p.mu.Lock()
	defer p.mu.Unlock()
	for {
		if i := p.firstFitting(size); i < len(p.idle) {
			return p.take(i)
		}
		// The largest idle one has the least to grow, and the others make room for that.
		var grown loan
		if len(p.idle) > 0 {
			grown = p.take(len(p.idle) - 1)
		}
		for p.total -= grown.size; p.total+size > sourceBudget && len(p.idle) > 0; {
			p.total -= p.take(0).size
		}
		if p.total+size <= sourceBudget {
			if p.total += size; grown.workspace == nil {
				grown.workspace = new(workspace)
			}
			return loan{grown.workspace, size}
		}
		p.returned.Wait()
		// Room is short, so a workspace that is far too large makes way for several.
		// Otherwise a few that have served large sources would fill the budget for good.
		for len(p.idle) > 0 && p.idle[len(p.idle)-1].size > max(2*size, p.share) {
			p.total -= p.take(len(p.idle) - 1).size
		}
	}
}

// giveBack ends a loan. The memory of a huge source is not kept.
func (p *workspacePool) giveBack(l loan) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if l.size == hugeSource {
		p.total -= l.size
	} else {
		p.idle = slices.Insert(p.idle, p.firstFitting(l.size), l)
	}
	p.returned.Signal()
}

func (p *workspacePool) firstFitting(size int) int {
	i, _ := slices.BinarySearchFunc(p.idle, size, func(l loan, size int) int { return l.size - size })
	return i
}

func (p *workspacePool) take(i int) loan {
	l := p.idle[i]
	p.idle = slices.Delete(p.idle, i, i+1)
	return l
}
