package opcode

import (
	_ "embed"
	"strconv"

	"github.com/pyc/pyc/assemble/listing"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

//go:embed opcode.py
var source string

// Public defines the opcode module, for when there is no Lib. That of Lib also names the instructions that CPython specializes.
func Public() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "opcode", Source: source, Lazy: true, Bodies: func() outline.Bodies {
		return outline.Bodies{"_caches": cacheFormats, "_names": names}
	}})
}

func names(c *outline.Call, _ []core.Value) core.Value {
	var all []string
	for number := 0; number <= 0xFF || decode(number) != op.Invalid; number++ {
		if o := decode(number); o != op.Invalid {
			all = append(all, o.String())
		} else {
			all = append(all, "<"+strconv.Itoa(number)+">")
		}
	}
	return c.List(c.Strs(all))
}

func cacheFormats(c *outline.Call, _ []core.Value) core.Value {
	t, formats := target.Default(), c.T.NewDict().Value()
	for o := range op.Op(op.Count) {
		if t.Info(o).Caches == 0 {
			continue
		}
		fields := c.T.NewDict().Value()
		for _, field := range listing.CacheFields(t, o) {
			c.SetItem(fields, c.Str(field.Name), core.Int(field.Units))
		}
		c.SetItem(formats, c.Str(o.String()), fields)
	}
	return formats
}
