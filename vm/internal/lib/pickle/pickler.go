package pickle

import (
	"encoding/binary"
	"math"
	"strconv"
	"sync"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

type pickler struct {
	core.Object
	write     core.Value // absent for dumps
	protocol  int
	ready     bool // __init__ has run
	fixNames  bool
	fast      bool // it keeps no memo
	outOfBand core.Value
	memo      core.IdentityMap[int]
}

var picklerType = core.Plan("_pickle.Pickler", core.Struct[pickler], &core.ObjectType, core.BaseType|core.HasDict)

// configure takes the file, and the arguments protocol, fix_imports and buffer_callback.
func (p *pickler) configure(c *call, file core.Value, args []core.Value) {
	if p.protocol = defaultProtocol; args[0].Given() {
		if p.protocol = c.Int(args[0]); p.protocol < 0 {
			p.protocol = highestProtocol
		}
	}
	if p.protocol > highestProtocol {
		c.Raise(core.ValueError, "pickle protocol must be <= %d", highestProtocol)
	}
	if !file.Absent() {
		if p.write = c.LookupAttr(file, "write"); p.write.Absent() {
			c.Raise(core.TypeError, "file must have a 'write' attribute")
		}
	}
	if p.outOfBand = args[2]; p.outOfBand.Given() && p.protocol < 5 {
		c.Raise(core.ValueError, "buffer_callback needs protocol >= 5")
	}
	p.clearMemo()
	p.fixNames, p.ready = args[1].Bool() && p.protocol < 3, c.Err == nil
}

// A dumping is one call of dump.
type dumping struct {
	*pickler
	*core.Script
	out                           []byte
	frameStart                    int // where the open frame's header is, or -1
	persistentID, override, table core.Value
}

const (
	frameHeader = 9
	// A frame ends with the first object that fills it, and larger data goes between frames.
	frameTarget = 64 << 10
)

func (p *pickler) dump(c *call, v core.Value) core.Value {
	if !p.ready {
		return c.Raise(picklingError, "Pickler.__init__() was not called by %s.__init__()", p.Value().TypeName())
	}
	d := &dumping{pickler: p, Script: c.Script, frameStart: -1, out: make([]byte, 0, 512)}
	d.override, d.table = c.LookupAttr(p.Value(), "reducer_override"), c.LookupAttr(p.Value(), "dispatch_table")
	if hook := c.Attr(p.Value(), "persistent_id"); hook.Type() != core.BuiltinFunctionType || c.LookupAttr(hook, "__self__") != p.Value() {
		d.persistentID = hook
	}
	if p.protocol >= 2 {
		d.emit(opProto, byte(p.protocol))
	}
	d.openFrame()
	d.save(v)
	d.emit(opStop)
	if d.closeFrame(); p.write.Absent() {
		return c.T.TakeBytes(d.out)
	}
	d.flush()
	return core.None
}

// idleMemos holds small, empty memos. To make one costs as much as to pickle a short record.
var idleMemos = sync.Pool{New: func() any { return new(core.IdentityMap[int]) }}

// dumpOnce is dump on a pickler of its own.
func dumpOnce(c *call, v, file core.Value, options []core.Value) core.Value {
	const smallMemo = 64
	p, memo := core.New[pickler](c.T, picklerType), idleMemos.Get().(*core.IdentityMap[int])
	p.configure(c, file, options)
	p.memo = *memo
	result := p.dump(c, v)
	if *memo = p.memo; memo.Len() <= smallMemo {
		p.clearMemo()
		memo.Clear()
		idleMemos.Put(memo)
	}
	return result
}

func (d *dumping) emit(bytes ...byte) { d.out = append(d.out, bytes...) }

func (d *dumping) emitLine(op byte, text string) {
	d.out = append(append(append(d.out, op), text...), '\n')
}

// emitSized writes an instruction with a number of size bytes.
func (d *dumping) emitSized(op byte, n, size int) {
	d.out = binary.LittleEndian.AppendUint64(append(d.out, op), uint64(n))
	d.out = d.out[:len(d.out)-8+size]
}

// emitData writes data after its length, with the smallest of the instructions for 1, 4 and 8 bytes of length that is not 0.
func (d *dumping) emitData(op1, op4, op8 byte, data string) {
	isLarge := len(data) >= frameTarget
	if isLarge {
		d.Fail(d.T.ReserveGrowth(len(d.out), len(data)))
		d.closeFrame()
	}
	switch {
	case d.Err != nil:
		return
	case op1 != 0 && len(data) <= math.MaxUint8:
		d.emit(op1, byte(len(data)))
	case op4 != 0 && len(data) <= math.MaxUint32:
		d.emitSized(op4, len(data), 4)
	case d.protocol >= 4:
		d.emitSized(op8, len(data), 8)
	default:
		d.Raise(core.OverflowError, "serializing data larger than 4 GiB requires pickle protocol 4 or higher")
	}
	if isLarge && !d.write.Absent() {
		d.flush()
		d.Call(d.write, d.T.NewBytes(data))
	} else {
		d.out = append(d.out, data...)
	}
	if isLarge {
		d.openFrame()
	}
}

func (d *dumping) openFrame() {
	if d.protocol >= 4 {
		d.frameStart = len(d.out)
		d.emitSized(opFrame, 0, frameHeader-1)
	}
}

func (d *dumping) closeFrame() {
	const smallest = 4
	if d.frameStart < 0 {
		return
	}
	if content := d.out[d.frameStart+frameHeader:]; len(content) < smallest {
		d.out = append(d.out[:d.frameStart], content...)
	} else {
		binary.LittleEndian.PutUint64(d.out[d.frameStart+1:], uint64(len(content)))
	}
	d.frameStart = -1
}

func (d *dumping) flush() {
	if !d.write.Absent() {
		d.Call(d.write, d.T.CopyBytes(d.out))
		d.out = d.out[:0]
	}
}

// endObject is for output of at least frameTarget. It starts a new frame if the open one is full.
func (d *dumping) endObject() {
	isAfterLarge := d.frameStart >= 0 && len(d.out)-d.frameStart <= frameHeader+1 // data, which is often all that there is
	if cap(d.out)-len(d.out) < frameTarget/2 && !isAfterLarge && d.Err == nil {
		if d.Err = d.T.Reserve(2, len(d.out)); d.Err == nil {
			d.out = append(make([]byte, 0, 2*len(d.out)), d.out...)
		}
	}
	if d.frameStart >= 0 && len(d.out)-d.frameStart-frameHeader >= frameTarget {
		d.closeFrame()
		d.flush()
		d.openFrame()
	}
}

func (d *dumping) emitIndex(text, op1, op4 byte, index int) {
	switch {
	case d.protocol == 0:
		d.emitLine(text, strconv.Itoa(index))
	case index <= math.MaxUint8:
		d.emit(op1, byte(index))
	default:
		d.emitSized(op4, index, 4)
	}
}

func (d *dumping) memoize(v core.Value) {
	if d.fast {
		return
	}
	index := d.memo.Len()
	if d.remember(v, index); d.protocol >= 4 {
		d.emit(opMemoize)
	} else {
		d.emitIndex(opPut, opPut1, opPut4, index)
	}
}

// recall reports whether v is in the memo. If so, it writes the instructions undo and a reference to v.
func (d *dumping) recall(v core.Value, undo ...byte) bool {
	index, ok := d.memo.Get(v)
	if ok {
		d.emit(undo...)
		d.emitIndex(opGet, opGet1, opGet4, index)
	}
	return ok
}

func (p *pickler) remember(v core.Value, index int) {
	place, _ := p.memo.Place(v)
	*place = index
}

func (p *pickler) clearMemo() { p.memo = core.IdentityMap[int]{} }

func (p *pickler) copyMemo(s *core.Script) *core.Dict {
	dict := s.T.NewDict()
	for v, index := range p.memo.All() {
		s.Fail(dict.Set(s.T, s.T.NewUint(v.ID()), s.T.NewTuple(core.Int(index), v)))
	}
	return dict
}

func (p *pickler) addToMemo(s *core.Script, _, entry core.Value) {
	if entry.Tuple() == nil || len(entry.Tuple().Items) != 2 {
		s.Raise(core.TypeError, "'memo' values must be 2-item tuples")
		return
	}
	p.remember(entry.Tuple().Items[1], s.Int(entry.Tuple().Items[0]))
}

func definePickler() {
	fast := core.Field("fast", func(_ *core.Thread, p *pickler) core.Value { return core.Int(core.Bool(p.fast).Int()) })
	fast.Set = func(t *core.Thread, self, value core.Value) (err error) {
		core.As[pickler](self).fast, err = t.Truth(value.Or(core.False))
		return err
	}
	picklerType.Define(&core.Spec{
		Doc: "Writes objects to a binary file as pickles.",
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
			osconv.Method("__init__(self, file, protocol=None, "+dumpOptions, func(p *pickler, c *call) core.Value {
				p.configure(c, c.Args[1], c.Args[2:])
				return core.None
			}),
			osconv.Method("clear_memo(self)", func(p *pickler, _ *call) core.Value {
				p.clearMemo()
				return core.None
			}),
			osconv.Method("dump(self, obj, /)", func(p *pickler, c *call) core.Value { return p.dump(c, c.Args[1]) }),
			osconv.Func("persistent_id(self, obj, /)", func(*call) core.Value { return core.None }),
		},
		Getters: []core.Getter{
			fast,
			core.Field("bin", func(_ *core.Thread, p *pickler) core.Value { return core.Int(min(p.protocol, 1)) }),
			memoGetter(func(self core.Value) memoOwner { return core.As[pickler](self) }),
		},
	})
}
