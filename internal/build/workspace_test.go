package build

import (
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestWorkspacesStayWithinBudget(t *testing.T) {
	pool := newWorkspacePool(maxWorkers)
	var lent atomic.Int64
	var inUse sync.Map
	var workers sync.WaitGroup
	for seed := range uint64(maxWorkers) {
		workers.Go(func() {
			random := rand.New(rand.NewPCG(seed, 0))
			for range 200 {
				size := random.IntN(1 << random.IntN(23))
				l := pool.borrow(size)
				_, shared := inUse.Swap(l.workspace, true)
				if total := lent.Add(int64(l.size)); total > sourceBudget || l.size < min(size, hugeSource) || shared {
					t.Errorf("a source of %d got a workspace for %d (shared: %t), with %d lent", size, l.size, shared, total)
				}
				runtime.Gosched()
				lent.Add(-int64(l.size))
				inUse.Delete(l.workspace)
				pool.giveBack(l)
			}
		})
	}
	workers.Wait()
	kept := 0
	for _, l := range pool.idle {
		kept += l.size
	}
	if kept != pool.total || kept > sourceBudget {
		t.Errorf("%d is kept, and %d counted", kept, pool.total)
	}
}

func TestOneWorkerKeepsOneWorkspace(t *testing.T) {
	pool := newWorkspacePool(1)
	first := pool.borrow(0)
	pool.giveBack(first)
	for _, size := range []int{50_000, 100, hugeSource - 1, 20_000} {
		l := pool.borrow(size)
		if l.workspace != first.workspace {
			t.Errorf("a source of %d got a new workspace", size)
		}
		pool.giveBack(l)
	}
}

// TestLargeWorkspacesMakeWayForWaitingWorkers has two workers compile small
// sources in workspaces that take the whole budget, while a third waits.
func TestLargeWorkspacesMakeWayForWaitingWorkers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := newWorkspacePool(maxWorkers)
		first, second := pool.borrow(sourceBudget/2), pool.borrow(sourceBudget/2)
		pool.giveBack(first)
		pool.giveBack(second)
		first, _ = pool.borrow(100), pool.borrow(100)

		third := make(chan loan)
		go func() { third <- pool.borrow(100) }()
		synctest.Wait()
		pool.giveBack(first)
		if l := <-third; l.size != leastSource {
			t.Fatalf("a small source got a workspace for %d", l.size)
		}
		for range sourceBudget/2/leastSource - 1 {
			pool.borrow(100) // To wait here would be a deadlock, which fails the test.
		}
	})
}
