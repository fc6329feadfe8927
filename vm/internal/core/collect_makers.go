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

// leaveToMakers takes the dead objects of other threads for live, and returns how many they are. They are too many
// if their threads do not get at them: those may be blocked, share cycles, or always find them hidden.
func (t *Thread) leaveToMakers(w *Walker, liveBytes int64) (objects int, areTooMany bool) {
	const mostObjects, mostBytes = 32, 4 // times what calls for a walk
	// The patience may have grown with garbage that was spared, so it is no measure.
	enoughBytes := max(minPatience, liveBytes)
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
	areTooMany = w.bytes-start >= mostBytes*enoughBytes
	for _, other := range t.threads {
		left := other.maker.left
		objects += left.objects
		areTooMany = areTooMany || left.objects >= mostObjects*t.enough()
		// A walk that was owed calls for no other, or two threads that share cycles would do nothing else.
		if !t.maker.owesWalk && (left.objects >= t.enough() || left.bytes >= enoughBytes/4) {
			other.maker.owesWalk = true
		}
	}
	return objects, areTooMany
}
