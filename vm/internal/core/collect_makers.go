package core

// CPython finalizes an object on the thread that drops it, and programs count on that thread's context, its
// locks, and on its doing nothing else meanwhile. It is mostly the thread that made the object. So a walk that comes by
// itself leaves other threads their objects, and tells one that has much garbage to walk too.

// A maker stands for a thread in its objects and locks, which may outlive it.
type maker struct {
	hasEnded bool
	owesWalk bool
	left     tally // by the last walk
	locks    heldLocks
}

type tally struct {
	objects int
	bytes   int64
}

// leaveToMakers takes the dead objects of other threads for live, and returns how many they are. If their threads
// do not deal with them, being blocked or sharing cycles, it has the next walk take them all.
func (t *Thread) leaveToMakers(w *Walker) (objects int) {
	const mostObjects, mostBytes = 32, 8 // times what calls for a walk
	for _, other := range t.threads {
		other.maker.left = tally{}
	}
	start := w.bytes
	t.forEachWatched(func(item watched) {
		if m := item.maker; m != t.maker && !m.hasEnded && !w.isLive(item.object) {
			before := w.bytes
			w.visit(item.object)
			w.drain()
			m.left = tally{m.left.objects + 1, m.left.bytes + w.bytes - before}
		}
	})
	t.isNeglected = w.bytes-start >= mostBytes*t.enoughGarbage()
	for _, other := range t.threads {
		left := other.maker.left
		objects += left.objects
		t.isNeglected = t.isNeglected || left.objects >= mostObjects*t.enough()
		// A walk that was owed calls for no other, or two threads that share cycles would do nothing else.
		if !t.maker.owesWalk && (left.objects >= t.enough() || left.bytes >= t.enoughGarbage()/4) {
			other.maker.owesWalk = true
		}
	}
	return objects
}
