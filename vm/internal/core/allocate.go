package core

// Go takes about 17 ns to allocate a small object, and 7 ns for each of a
// batch of them. But one live object keeps its whole batch alive, and all that
// the others refer to, which the walk cannot see. So batches are off unless the
// owner of the process turns them on and watches the heap: see [Interp.RenewBatches].

const (
	// Go serves these two sizes from spans of several pages, and setting up a span costs
	// more than all its objects. batchSize leaves room for the word that Go puts first.
	batchSize     = 3072 - 8
	flatBatchSize = 1408
	maxCarved     = 768 // bytes
	// Above that a span holds only a few objects, so they come from one block of the largest small size.
	maxCarvedFromBlock = 6 << 10
	blockSize          = 32<<10 - 8
	flatItemSize       = 4 // every larger item that is carved holds a pointer
)

// batches holds what a thread has allocated ahead of need.
type batches struct {
	// A batch is flat if it holds no pointers, and else linked.
	on, flatOn bool

	flat    pool[byte] // for objects that Go need not scan
	values  pool[Value]
	hashed  pool[Hashed]
	names   pool[*Str]
	entries pool[DictEntry]
	slots   pool[uint32]

	tuples     withValues[Tuple]
	instances  withValues[withAttrs[Object]]
	exceptions withValues[withAttrs[Exception]]
	generators withValues[Generator]

	lists             batch[List]
	dicts             batch[Dict]
	smallDicts        batch[inline[Dict, [2]DictEntry]]
	shortByteArrays   batch[inline[ByteArray, [shortByteArray]byte]]
	slices            batch[Slice]
	cells             batch[Cell]
	functions         batch[withAttrs[Function]]
	methods           batch[Method]
	builtins          batch[Builtin]
	sequenceIterators batch[SequenceIterator]
	asyncSteps        batch[asyncStep]
	others            []any // a *batch or nil for each built-in type, without and with attributes
	frames            batch[Frame]
	tracebacks        batch[Traceback]
}

// singly is for code that has no thread. Nothing writes to it, since it is off.
var singly batches

// RenewBatches says whether small objects are allocated in batches from now on: linked
// ones, and flat ones. While they are, Go may keep far more memory than is live. It gives up
// what is left of the present ones, so that none holds objects of very different ages.
func (in *Interp) RenewBatches(linked, flat bool) {
	for _, t := range in.threads {
		clear(t.batches.others)
		t.batches = batches{on: linked, flatOn: flat, others: t.batches.others}
	}
}

// A batch is zero objects of one type, of which the first used are taken.
type batch[T any] struct {
	objects []T
	used    uint
}

// take returns a zero T. from is what the batch is part of.
func (b *batch[T]) take(from *batches) *T {
	if i := b.used; i < uint(len(b.objects)) {
		b.used++
		return &b.objects[i]
	}
	if !from.on {
		return new(T)
	}
	b.objects, b.used = make([]T, batchSize/sizeOf[T]()), 1
	return &b.objects[0]
}

// maxBatched is the size of the largest struct that New takes from a batch.
const maxBatched = 256

// takeOther is take for a struct that has no field of its own in batches.
func takeOther[T any](from *batches, index int) *T {
	if !from.on || sizeOf[T]() > maxBatched {
		return new(T)
	}
	if index >= len(from.others) {
		from.others = append(from.others, make([]any, index+1-len(from.others))...)
	}
	b, ok := from.others[index].(*batch[T])
	if !ok {
		b = new(batch[T])
		from.others[index] = b
	}
	return b.take(from)
}

// inline is an allocation that holds an object together with its values.
type inline[T, Values any] struct {
	object T
	values Values
}

// withValues has a batch for each number of values that can lie behind a T.
type withValues[T any] struct {
	none    batch[T]
	one     batch[inline[T, [1]Value]]
	two     batch[inline[T, [2]Value]]
	three   batch[inline[T, [3]Value]]
	four    batch[inline[T, [4]Value]]
	six     batch[inline[T, [6]Value]]
	eight   batch[inline[T, [8]Value]]
	twelve  batch[inline[T, [12]Value]]
	sixteen batch[inline[T, [16]Value]]
}

// take returns a zero T and n absent values.
func (b *withValues[T]) take(from *batches, n int) (*T, []Value) {
	switch n {
	case 0:
		return b.none.take(from), nil
	case 1:
		m := b.one.take(from)
		return &m.object, m.values[:]
	case 2:
		m := b.two.take(from)
		return &m.object, m.values[:]
	case 3:
		m := b.three.take(from)
		return &m.object, m.values[:]
	case 4:
		m := b.four.take(from)
		return &m.object, m.values[:]
	case 5, 6:
		m := b.six.take(from)
		return &m.object, m.values[:n]
	case 7, 8:
		m := b.eight.take(from)
		return &m.object, m.values[:n]
	case 9, 10, 11, 12:
		m := b.twelve.take(from)
		return &m.object, m.values[:n]
	case 13, 14, 15, 16:
		m := b.sixteen.take(from)
		return &m.object, m.values[:n]
	}
	return b.none.take(from), carve(from, &from.values, n)
}

// A pool is batches from which runs of items are carved. Long ones are kept apart, so that a short one does not keep them alive.
type pool[Item any] struct {
	batch[Item]
	block batch[Item]
}

// carve returns n zero items from a pool, which it refills as needed.
func carve[Item any](from *batches, p *pool[Item], n int) []Item {
	b, size, on := &p.batch, batchSize, from.on
	if b.has(n) {
		return b.next(n)
	}
	if sizeOf[Item]() <= flatItemSize { // strs often outlive their neighbours, and bytes are cheap to allocate
		size, on = flatBatchSize, from.flatOn
	}
	if !on || n > maxCarvedFromBlock/sizeOf[Item]() {
		return make([]Item, n)
	}
	if n > maxCarved/sizeOf[Item]() {
		b, size = &p.block, blockSize
	}
	if !b.has(n) {
		b.objects, b.used = make([]Item, size/sizeOf[Item]()), 0
	}
	return b.next(n)
}

// has and next are the common case of carve, which the hottest constructors spell out.
func (b *batch[T]) has(n int) bool { return uint(n) <= uint(len(b.objects))-b.used }

func (b *batch[T]) next(n int) []T {
	b.used += uint(n)
	return b.objects[b.used-uint(n) : b.used : b.used]
}

// MakeValues returns n absent values. The caller counts their memory.
func (t *Thread) MakeValues(n int) []Value {
	if n == 0 {
		return nil
	}
	return carve(&t.batches, &t.batches.values, n)
}

// reserve raises the capacity of a list that is full. If its items were the last to
// be carved, as they are in a loop that only appends, they stay where they are.
func (l *List) reserve(t *Thread, capacity int) {
	b, n := &t.batches.values, len(l.Items)
	t.Charge(capacity * valueSize)
	if n > 0 && uint(n) <= b.used && &l.Items[0] == &b.objects[b.used-uint(n)] && b.has(capacity-n) {
		b.used -= uint(n)
		l.Items = b.next(capacity)[:n]
		return
	}
	items := carve(&t.batches, b, capacity)[:n]
	copyValues(items, l.Items)
	l.Items = items
}
