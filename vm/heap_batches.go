package vm

// A batchTrial decides when objects of one sort come from batches.
//
// One object that outlives a collection keeps its batch, whose dead objects keep
// others, often back to where batches were turned on. So they stop well before a
// collection, and are trusted further each time that the live heap has not grown.
type batchTrial struct {
	tolerance uint64 // growth up to this is no failure
	widestGap uint64 // see allows
	made      uint64 // bytes that were allocated in this cycle while batches were on
	trust     uint64 // how far that may go
	doubt     int    // rises with each failure
	pause     int    // cycles to sit out
	wasNovel  bool   // code ran for the first time in this cycle
	passes    int    // since the last failure

	// Any growth while batches are on may be garbage that they keep.
	suspect  uint64
	latest   uint64 // the part of it that is from the last cycle
	innocent uint64 // the growth since, which is taken to be the first to go
}

const (
	firstTrust    = 2 << 20
	mostSuspect   = 12 << 20 // or a quarter of the live heap
	mostDoubt     = 8
	forgivenAfter = 8 // passes
)

// allows reports whether to use batches, when so many bytes are left until the collection.
// Doubt widens the gap before that, in which more objects have the time to die.
func (b *batchTrial) allows(left uint64) bool {
	return b.pause == 0 && b.made < b.trust && left > min(reportSize<<(2*b.doubt), b.widestGap)
}

// beWary limits what is risked until the next collection.
func (b *batchTrial) beWary() { b.trust, b.wasNovel = min(b.trust, b.made+firstTrust), true }

// review takes the live sizes at the last two collections, and how much of the rise batches
// of the other sort have been blamed for. It returns how much these are blamed for.
func (b *batchTrial) review(before, live, blamed uint64) (growth uint64) {
	made, rise, fall := b.made, live-min(before, live), before-min(before, live)
	growth = min(rise-blamed, made+made/4) // reports leave out some bytes
	if growth > 0 {
		b.innocent = 0
	}
	if made == 0 { // the heap grows without batches too, so they did not cause that much
		b.suspect -= min(b.suspect, b.latest, rise)
	}
	b.latest, b.innocent = growth, b.innocent+rise-growth
	b.suspect = min(b.suspect+growth-min(b.suspect, fall-min(fall, b.innocent)), live)
	b.made, b.innocent = 0, b.innocent-min(fall, b.innocent)
	wasNovel := b.wasNovel
	switch b.wasNovel = false; {
	case wasNovel && made <= firstTrust && rise > firstTrust: // as while a program imports, which says nothing of its work
	case growth > max(b.tolerance, made/4):
		b.doubt = min(b.doubt+1, mostDoubt)
		b.trust, b.pause, b.passes = firstTrust, max(1, 1<<b.doubt/4), 0
	case blamed > firstTrust: // a cycle without either sort will tell more
		b.pause = max(b.pause, 1)
	case b.pause > 0:
		b.pause--
	case made > 0:
		b.trust = max(b.trust, 16*made-min(96*growth, 12*made))
		if b.passes++; b.passes%forgivenAfter == 0 {
			b.doubt = max(b.doubt-1, 0)
		}
	}
	if b.suspect > max(mostSuspect, live/4) {
		b.pause = max(b.pause, 1)
	}
	return growth
}
