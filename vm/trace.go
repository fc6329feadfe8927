package vm

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/tracebacks"
)

// Trace is like [Command.Run] for a program that is compiled already, and calls
// hook before each instruction of the main thread. An error from hook stops the
// program, and is returned. If src is not nil, tracebacks quote it.
func (c *Command) Trace(program *code.Code, src []byte, hook func(TracedFrame) error) (status int, stopped error) {
	c.Target = program.Target
	t, err := c.start()
	if err != nil {
		return c.finish(t, err), nil
	}
	main := mainModule(t)
	if c.File == "" || c.File == "-" {
		c.enter(t, cmp.Or(c.File, "-c"), "")
	} else {
		path := host.Abs(t.Host, c.File)
		c.enter(t, c.File, filepath.Dir(path))
		main.Set(t, "__file__", osconv.Text(t, path))
	}
	if src != nil {
		tracebacks.Remember(t, program, src)
	}
	t.SetStepHook(func(frame *core.Frame) error {
		stopped = hook(TracedFrame{t, frame})
		return stopped
	})
	_, err = t.Exec(t.LoadCode(program), main.Dict(t))
	t.SetStepHook(nil)
	if stopped != nil {
		err = nil
	}
	return c.finish(t, err), stopped
}

// A TracedFrame is a call in progress, as a trace sees it. Two are equal if they
// are the same call, and a generator's stays the same when it resumes. Its methods
// are for use within the hook, and none of them runs Python code.
type TracedFrame struct {
	t     *core.Thread
	frame *core.Frame
}

// Code returns the code object that the frame runs.
func (f TracedFrame) Code() *code.Code { return f.frame.Code().Source }

// Offset returns the offset of the instruction that is running, or is about to.
func (f TracedFrame) Offset() int { return f.frame.Lasti() }

// Caller returns the frame that is waiting for this one, if there is one.
func (f TracedFrame) Caller() (TracedFrame, bool) {
	back := f.frame.Back(f.t)
	return TracedFrame{f.t, back}, back != nil
}

// Function returns the function that was called. A module runs as a function too.
func (f TracedFrame) Function() Glimpse { return Glimpse{f.t, f.frame.Function().Value()} }

// Stack returns the value stack, from the bottom up. It is exact for the frame
// that the hook was given.
func (f TracedFrame) Stack() []Glimpse {
	var stack []Glimpse
	for _, v := range f.frame.Stack() {
		stack = append(stack, Glimpse{f.t, v})
	}
	return stack
}

// Variables returns the frame's bound slots and then, for a module or a class,
// the names of its namespace that no slot hides. A variable that is in a cell is given as the cell.
func (f TracedFrame) Variables() []Binding {
	var variables []Binding
	for i, v := range f.frame.Slots() {
		if !v.Absent() {
			variables = append(variables, Binding{f.Code().Locals[i].Name, Glimpse{f.t, v}})
		}
	}
	if namespace := f.frame.Namespace(); !namespace.Absent() && namespace.Dict() != nil {
		slots := variables
		variables = slices.Grow(variables, namespace.Dict().Len())
		for name, v := range namespace.Dict().All() {
			if name.IsStr() && !slices.ContainsFunc(slots, func(slot Binding) bool { return slot.Name == name.Str().String() }) {
				variables = append(variables, Binding{name.Str().String(), Glimpse{f.t, v}})
			}
		}
	}
	return variables
}

// A Binding is a name and what it holds.
type Binding struct {
	Name  string
	Value Glimpse
}
