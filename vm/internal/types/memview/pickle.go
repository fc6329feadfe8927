package memview

import (
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/packed"
)

// PickleBufferType is pickle.PickleBuffer, which marks a buffer as fit to travel outside a pickle.
var PickleBufferType = core.Declare[pickleBuffer]("pickle.PickleBuffer", core.ObjectType, core.WeakRefs)

type pickleBuffer struct {
	core.Object
	view *view
}

func viewIn(self core.Value) (*view, error) {
	v := core.As[pickleBuffer](self).view
	if v.loan == nil {
		return nil, core.ValueError.Errorf("operation forbidden on released PickleBuffer object")
	}
	return open(v.Value())
}

func rawBuffer(t *core.Thread, args []core.Value) (core.Value, error) {
	v, err := viewIn(args[0])
	if err != nil {
		return core.Value{}, err
	}
	if !v.isContiguous() {
		return core.Value{}, core.BufferError.Errorf("cannot extract raw buffer from non-contiguous buffer")
	}
	raw := v.derive(t)
	raw.format, raw.item, raw.shape, raw.stride = "B", packed.Native('B'), []int{v.strideOf(0)}, 1
	return raw.Value(), nil
}

func init() { core.BeforeFirstInterp(definePickle) }

func definePickle() {
	PickleBufferType.Define(&core.Spec{
		Slots: core.Slots{Buffer: func(t *core.Thread, self core.Value) ([]byte, bool, error) {
			v, err := viewIn(self)
			if err != nil {
				return nil, false, err
			}
			return Type.Buffer(t, v.Value())
		}},
		Methods: []core.Def{
			{Sig: "__new__(cls, buffer, /)", Fn: func(t *core.Thread, args []core.Value) (_ core.Value, err error) {
				b := core.New[pickleBuffer](t, PickleBufferType)
				b.view, err = of(t, args[1])
				return b.Value(), err
			}},
			{Sig: "raw(self)", Fn: rawBuffer},
			{Sig: "release(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return core.Done(core.As[pickleBuffer](args[0]).view.release(t))
			}},
		},
	})
}
