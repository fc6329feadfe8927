package trace

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/internal/report"
	"github.com/pyc/pyc/internal/view"
	"github.com/pyc/pyc/vm"
)

// An Event is one line of a trace. Its kind says which fields it has.
type Event struct {
	Kind  EventKind `json:"event"`
	Frame int       `json:"frame,omitempty"`

	// Of an instruction. Its stack is as the instruction finds it.
	Line    int       `json:"line,omitempty"`
	Offset  *int      `json:"offset,omitempty"`
	Opname  string    `json:"opname,omitempty"`
	Operand string    `json:"operand,omitempty"`
	Stack   *[]string `json:"stack,omitempty"`

	Code     string `json:"code,omitempty"`
	Function string `json:"function,omitempty"`
	Name     string `json:"name,omitempty"`
	Value    string `json:"value,omitempty"`
	Text     string `json:"text,omitempty"`
}

// An EventKind is something that a trace reports.
type EventKind string

// The kinds of event.
const (
	Instruction EventKind = "instruction" // is about to run
	Call        EventKind = "call"        // a frame is made for a call of Function, or for the module
	Resume      EventKind = "resume"      // control is in an earlier frame again
	Function    EventKind = "function"    // Function was made from Code
	Bind        EventKind = "bind"        // Name now holds Value
	Unbind      EventKind = "unbind"      // Name holds nothing
	Output      EventKind = "output"      // the program printed Text
)

// A Log prints a trace as it happens. It is also the writer for the program's
// own output, which it keeps in order with the trace.
type Log struct {
	program
	mu         sync.Mutex // another thread of the program may print during a step
	out        *bufio.Writer
	asJSON     bool
	sourceLine func(int) string

	states    map[vm.TracedFrame]*frameState
	frames    int // made so far
	current   *frameState
	shownLine int  // of the source, in the current frame
	midLine   bool // the program's output did not end its line
}

type frameState struct {
	number, depth int
	variables     []variable
	previous      op.Op
}

// NewLog returns a Log for module and the code within it. sourceLine returns the
// text of a line, or "" if that is unknown.
func NewLog(w io.Writer, module *code.Code, sourceLine func(int) string, asJSON bool) *Log {
	return &Log{
		program: newProgram(module), out: bufio.NewWriter(w), asJSON: asJSON, sourceLine: sourceLine,
		states: map[vm.TracedFrame]*frameState{},
	}
}

// Step is the VM's hook. It fails if the trace cannot be written.
func (l *Log) Step(frame vm.TracedFrame) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	traced, index, ok := l.locate(frame)
	if !ok {
		return nil
	}
	c, row, stack := frame.Code(), &traced.disassembly.Rows[index], frame.Stack()
	state := l.enter(frame)
	if state.previous == op.MakeFunction && len(stack) > 0 && stack[len(stack)-1].Kind() == vm.FunctionObject {
		made := stack[len(stack)-1]
		l.emit(Event{Kind: Function, Frame: state.number, Function: l.title(made), Code: shortName(made.Code())})
	}
	l.reportChanges(frame, state)
	texts := make([]string, len(stack))
	for i, value := range stack {
		texts[i] = l.describe(value)
	}
	l.emit(Event{
		Kind: Instruction, Frame: state.number, Line: max(int(row.Span.Line), 0),
		Offset: &row.Offset, Opname: row.Name, Operand: view.Operand(c, row), Stack: &texts,
	})
	if state.previous = row.Op; row.Op == op.ReturnValue || row.Op == op.ReturnConst {
		delete(l.states, frame) // so that a long run does not keep every frame
	}
	return l.out.Flush() // the next instruction may wait for input, or never end
}

// enter reports a change of frame.
func (l *Log) enter(frame vm.TracedFrame) *frameState {
	state := l.states[frame]
	if state != nil && state == l.current {
		return state
	}
	event := Event{Kind: Resume, Code: shortName(frame.Code())}
	if state == nil {
		l.frames++
		state, event.Kind = &frameState{number: l.frames}, Call
		if l.states[frame] = state; l.codes[frame.Code()].number > 0 {
			event.Function = l.title(frame.Function())
		}
	}
	state.depth = 0
	for caller, ok := frame.Caller(); ok && state.depth == 0; caller, ok = caller.Caller() {
		if outer := l.states[caller]; outer != nil {
			state.depth = outer.depth + 1
		}
	}
	l.current, l.shownLine, event.Frame = state, 0, state.number
	l.emit(event)
	return state
}

// A variable is a binding, and the text that was last shown for it.
type variable struct {
	vm.Binding
	text string
}

// reportChanges compares a frame's variables with those of its last step. Most
// stay in their places, and only the rest are looked up by name.
func (l *Log) reportChanges(frame vm.TracedFrame, state *frameState) {
	now, kept := variables(frame), 0
	update := func(v *variable, b vm.Binding) {
		if v.text != "" && v.Value == b.Value && !b.Value.HasContents() {
			return
		}
		if text := l.describe(b.Value); text != v.text {
			v.text = text
			l.emit(Event{Kind: Bind, Frame: state.number, Name: code.Printable(b.Name), Value: text})
		}
		v.Binding = b
	}
	for ; kept < min(len(now), len(state.variables)) && now[kept].Name == state.variables[kept].Name; kept++ {
		update(&state.variables[kept], now[kept])
	}
	moved := map[string]variable{}
	for _, v := range state.variables[kept:] {
		moved[v.Name] = v
	}
	state.variables = state.variables[:kept]
	for _, b := range now[kept:] {
		v := moved[b.Name]
		delete(moved, b.Name)
		update(&v, b)
		state.variables = append(state.variables, v)
	}
	for _, name := range slices.Sorted(maps.Keys(moved)) {
		l.emit(Event{Kind: Unbind, Frame: state.number, Name: code.Printable(name)})
	}
}

// Write takes the program's output.
func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(p) > 0 {
		l.emit(Event{Kind: Output, Text: string(p)})
	}
	return len(p), l.out.Flush()
}

// deepestIndent keeps a recursion on the page.
const deepestIndent = 12

// emit prints an event. An error stays in l.out until the next Flush.
func (l *Log) emit(e Event) {
	if l.asJSON {
		_ = view.WriteJSON(l.out, e)
		return
	}
	if e.Kind == Output {
		fmt.Fprint(l.out, e.Text)
		l.midLine = !strings.HasSuffix(e.Text, "\n")
		return
	}
	if l.midLine {
		fmt.Fprintln(l.out)
		l.midLine = false
	}
	say := func(format string, args ...any) {
		fmt.Fprintln(l.out, strings.Repeat("│ ", min(l.current.depth, deepestIndent))+fmt.Sprintf(format, args...))
	}
	switch {
	case e.Kind == Call && e.Function == "":
		say("frame %d runs the module", e.Frame)
	case e.Kind == Call:
		say("frame %d is made for a call of %s, %s", e.Frame, e.Function, e.Code)
	case e.Kind == Resume:
		say("back in frame %d, %s", e.Frame, e.Code)
	case e.Kind == Function:
		say("       %s is made from code %s", e.Function, e.Code)
	case e.Kind == Bind:
		say("       %s = %s", e.Name, e.Value)
	case e.Kind == Unbind:
		say("       del %s", e.Name)
	default:
		if e.Line > 0 && e.Line != l.shownLine {
			l.shownLine = e.Line
			say("%s", strings.TrimSuffix(fmt.Sprintf("line %d: %s", e.Line, report.Printable(strings.TrimSpace(l.sourceLine(e.Line)))), ": "))
		}
		const width = 32
		say("%4d %-*s [%s]", *e.Offset, width, e.Opname+" "+view.Shorten(e.Operand, width), strings.Join(*e.Stack, ", "))
	}
}
