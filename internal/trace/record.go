package trace

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf16"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/vm"
)

// What a recording holds at most.
const (
	maxSteps   = 10_000
	maxOutput  = 1 << 20 // bytes
	maxFrames  = 8       // in one step; the innermost are kept
	maxObjects = 40      // in one step
	maxFields  = 24      // in one box; the latest are kept
)

// A Recording is a picture of the machine before each instruction of a run.
type Recording struct {
	Steps []Step `json:"steps"`
	// Boxes holds each state that an object was in, once. Steps refer to them by index.
	Boxes  []Box  `json:"boxes"`
	Output string `json:"output"`
	// Ending says how the run ended.
	Ending string `json:"ending"`
}

// A Step is one picture.
type Step struct {
	Code    int   `json:"code"` // its place in [code.Code.All]
	Row     int   `json:"row"`  // of that code's listing
	Printed int   `json:"printed"`
	Boxes   []int `json:"boxes"`
}

// A Box is a frame, a function, a cell or a code object.
type Box struct {
	Kind   string  `json:"kind"`
	ID     string  `json:"id"`
	Title  string  `json:"title"`
	Fields []Field `json:"fields"`
}

// A Field is a row of a box. To is the ID of the box that it points at, if any.
type Field struct {
	Name string `json:"name"`
	Text string `json:"text"`
	To   string `json:"to,omitempty"`
}

// A recorder makes a Recording. It is also the writer for the program's output.
type recorder struct {
	program
	mu        sync.Mutex // another thread of the program may print during a step
	recording Recording
	indexes   map[string]int // of each box, by its contents
	output    strings.Builder
	printed   int // in UTF-16 units, as the explorer's script counts

	reached []vm.Glimpse // the objects that the step being recorded points at
	codeIDs map[*code.Code]int
	frames  map[vm.TracedFrame]int
}

// Record runs module, whose source is src, as command says but with no input.
func Record(command vm.Command, module *code.Code, src []byte) *Recording {
	r := &recorder{program: newProgram(module), indexes: map[string]int{}, codeIDs: map[*code.Code]int{}, frames: map[vm.TracedFrame]int{}}
	command.Stdin, command.Stdout, command.Stderr, command.Unbuffered = strings.NewReader(""), r, r, true
	status, stopped := command.Trace(module, src, r.step)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.recording.Output, r.recording.Ending = r.output.String(), fmt.Sprint("the program ended with status ", status)
	if stopped != nil {
		r.recording.Ending = stopped.Error()
	}
	return new(r.recording)
}

// Write takes the program's output, and drops what is past the limit.
func (r *recorder) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	kept := []rune(string(p[:min(len(p), max(maxOutput-r.output.Len(), 0))]))
	r.output.WriteString(string(kept))
	r.printed += len(utf16.Encode(kept))
	return len(p), nil
}

func (r *recorder) step(frame vm.TracedFrame) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	traced, row, ok := r.locate(frame)
	if !ok {
		return nil
	}
	if len(r.recording.Steps) == maxSteps {
		return fmt.Errorf("the program was stopped after %d steps", maxSteps)
	}
	var frames []vm.TracedFrame
	for caller, ok := frame, true; ok && len(frames) < maxFrames; caller, ok = caller.Caller() {
		if r.codes[caller.Code()] != nil {
			frames = append(frames, caller)
		}
	}
	step := Step{Code: traced.number, Row: row, Printed: r.printed}
	r.reached = r.reached[:0]
	for _, caller := range frames { // innermost first, so its objects are the last to be left out
		step.Boxes = append(step.Boxes, r.index(r.frameBox(caller, caller == frame)))
	}
	slices.Reverse(step.Boxes)
	for len(step.Boxes) < len(frames)+len(r.reached) { // each box may reach more
		step.Boxes = append(step.Boxes, r.index(r.objectBox(r.reached[len(step.Boxes)-len(frames)])))
	}
	r.recording.Steps = append(r.recording.Steps, step)
	return nil
}

func (r *recorder) index(box Box) int {
	key := fmt.Sprintf("%q", box)
	index, ok := r.indexes[key]
	if !ok {
		index = len(r.recording.Boxes)
		r.indexes[key], r.recording.Boxes = index, append(r.recording.Boxes, box)
	}
	return index
}

func (r *recorder) frameBox(frame vm.TracedFrame, running bool) Box {
	if r.frames[frame] == 0 {
		r.frames[frame] = len(r.frames) + 1
	}
	id := fmt.Sprint("frame ", r.frames[frame])
	box := Box{Kind: "frame", ID: id, Title: id + ": " + shortName(frame.Code()), Fields: []Field{}}
	if r.codes[frame.Code()].number > 0 {
		box.Fields = append(box.Fields, r.field("runs", frame.Function()))
	}
	bindings := variables(frame)
	for _, b := range bindings[max(len(bindings)-maxFields, 0):] {
		box.Fields = append(box.Fields, r.field(code.Printable(b.Name), b.Value))
	}
	if running {
		for depth, value := range frame.Stack() {
			box.Fields = append(box.Fields, r.field(fmt.Sprint("stack ", depth+1), value))
		}
	}
	return box
}

func (r *recorder) objectBox(object vm.Glimpse) Box {
	box := Box{Kind: string(object.Kind()), ID: r.id(object), Title: r.title(object), Fields: []Field{}}
	for _, part := range object.Parts() {
		box.Fields = append(box.Fields, r.field(code.Printable(part.Name), part.Value))
	}
	switch c := object.Code(); object.Kind() {
	case vm.FunctionObject:
		box.Title += ": " + shortName(c)
	case vm.CodeObject:
		for i, names := range [...][]string{c.Varnames(), c.Cellvars(), c.Freevars()} {
			if len(names) > 0 {
				box.Fields = append(box.Fields, Field{Name: [...]string{"varnames", "cellvars", "freevars"}[i], Text: code.Printable(strings.Join(names, ", "))})
			}
		}
	default:
	}
	return box
}

// id tells objects apart, where two code objects may have one title.
func (r *recorder) id(object vm.Glimpse) string {
	if object.Kind() != vm.CodeObject {
		return r.title(object)
	}
	if r.codeIDs[object.Code()] == 0 {
		r.codeIDs[object.Code()] = len(r.codeIDs) + 1
	}
	return fmt.Sprint("code ", r.codeIDs[object.Code()])
}

// field gives value a box of its own if it is a cell, or is or runs traced code.
func (r *recorder) field(name string, value vm.Glimpse) Field {
	field := Field{Name: name, Text: r.describe(value)}
	if value.Kind() != vm.CellObject && r.codes[value.Code()] == nil {
		return field
	}
	if !slices.Contains(r.reached, value) {
		if len(r.reached) == maxObjects {
			return field
		}
		r.reached = append(r.reached, value)
	}
	field.Text, field.To = r.title(value), r.id(value)
	return field
}
