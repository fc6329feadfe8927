package listing

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/pyc/pyc/assemble"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/marshal"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/source"
)

// Format returns the text that [Assemble] turns back into f. It states a table,
// an order or a size only where the assembler would not arrive at it alone. It
// fails for code that no text describes, such as an unknown opcode.
func Format(f *File) ([]byte, error) {
	w := &formatter{filename: f.Code.Filename, ids: map[*code.Code]string{}, uses: map[string]int{}}
	w.speller = speller{f.Header.Target, func(c *code.Code) string { return w.ids[c] }}
	w.directive("", ".python", f.Header.Target.Name)
	w.directive("", ".file", w.constant(code.Str(w.filename)))
	switch h := f.Header; {
	case h.Invalidation.Hashed():
		w.directive("", ".source", modeWord(h.Invalidation), fmt.Sprintf("%#016x", h.Hash))
	case h.ModTime != 0 || h.Size != 0:
		w.directive("", ".source", modeWord(h.Invalidation), fmt.Sprint(h.ModTime), fmt.Sprint(h.Size))
	}
	w.collect(f.Code, nil)
	for _, next := range w.order {
		if err := w.routine(next.code, next.parent); err != nil {
			return nil, err
		}
	}
	if len(f.Departures) > 0 {
		w.WriteString("\n# How this file differs from the usual in what it shares or interns. No value depends on it.\n")
	}
	for _, d := range f.Departures {
		operands := []string{strconv.Itoa(d.At), d.Form.String()}
		if d.Form == marshal.Reference {
			operands = append(operands, strconv.Itoa(d.Same))
		}
		w.directive("", ".marshal", operands...)
	}
	return w.Bytes(), nil
}

type formatter struct {
	bytes.Buffer
	speller
	filename string
	order    []nested
	ids      map[*code.Code]string
	uses     map[string]int // how many ids have been made from a word
}

type nested struct{ code, parent *code.Code }

const (
	directiveIndent = "  "
	lineWidth       = 100
)

// collect gives an id to each code object in value, in the order in which the
// assembler will come to them.
func (w *formatter) collect(value code.Const, parent *code.Code) {
	var inner []code.Const
	switch value := value.(type) {
	case *code.Code:
		if w.ids[value] != "" {
			return
		}
		word := strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || '0' <= r && r <= '9' {
				return r
			}
			return '_'
		}, strings.Trim(value.Name, "<>"))
		if word == "" || w.name(word) != word {
			word = "_" + word
		}
		if w.uses[word]++; w.uses[word] > 1 {
			word += "." + strconv.Itoa(w.uses[word])
		}
		w.ids[value], w.order = word, append(w.order, nested{value, parent})
		inner, parent = value.Consts, value
	case code.Tuple:
		inner = value
	case code.FrozenSet:
		inner = value
	case code.Slice:
		inner = []code.Const{value.Start, value.Stop, value.Step}
	}
	for _, item := range inner {
		w.collect(item, parent)
	}
}

func (w *formatter) directive(indent, name string, operands ...string) {
	fmt.Fprintln(w, indent+name, strings.Join(operands, ", "))
}

// list writes a directive that may be repeated, on as many lines as it needs.
func (w *formatter) list(name string, operands []string) {
	for len(operands) > 0 {
		n, width := 1, len(name)+len(operands[0])
		for ; n < len(operands) && width+len(operands[n]) < lineWidth; n++ {
			width += len(", ") + len(operands[n])
		}
		w.directive(directiveIndent, name, operands[:n]...)
		operands = operands[n:]
	}
}

func (w *formatter) routine(c, parent *code.Code) error {
	header, b, again := headerOf(c), decodeBody(c), *c
	b.encode(&again)
	if !bytes.Equal(again.Bytecode, c.Bytecode) || len(b.steps) == 0 || slices.ContainsFunc(b.steps, step.isUnspellable) ||
		header.ParameterCount() > len(header.Varnames) || !slices.Equal(header.Locals(c.Target), c.Locals) {
		return fmt.Errorf("%s is not laid out as a compiler would have it, so it has no assembler text", code.Repr(c, c.Target))
	}
	state := func(differs bool, name string, value code.Const) {
		if differs {
			w.directive(directiveIndent, name, w.constant(value))
		}
	}
	usualName, firstLine := w.ids[c], unstated
	if parent == nil {
		usualName = moduleName
	}
	if i := slices.IndexFunc(b.steps, func(s step) bool { return s.span.Line > 0 }); i >= 0 {
		firstLine = int(b.steps[i].span.Line)
	}
	stated := w.heading(c, header)
	state(c.Name != usualName, ".name", code.Str(c.Name))
	state(c.Qualname != usualQualname(c.Name, parent), ".qualname", code.Str(c.Qualname))
	state(c.Filename != w.filename, ".file", code.Str(c.Filename))
	state(c.FirstLine != firstLine, ".firstline", code.Int(c.FirstLine))
	w.list(".flags", flagWordsOfCode(c.Flags&^stated))
	w.variables(header)
	arguments := w.tables(c, b)
	flow := Disassemble(c).Flow()
	if flow.Fault != nil || flow.MaxDepth > c.StackSize {
		w.directive(directiveIndent, ".stacksize", strconv.Itoa(c.StackSize), uncheckedWord)
	} else {
		state(flow.MaxDepth < c.StackSize, ".stacksize", code.Int(c.StackSize))
	}
	state(!bytes.Equal(again.LineTable, c.LineTable), ".linetable", code.Bytes(c.LineTable))
	state(!bytes.Equal(again.ExceptionTable, c.ExceptionTable), ".exceptiontable", code.Bytes(c.ExceptionTable))
	w.instructions(b, arguments)
	return nil
}

func (s step) isUnspellable() bool {
	return s.op == op.Invalid || s.op == op.ExtendedArg || s.op == op.Cache
}

func headerOf(c *code.Code) *assemble.Header {
	h := &assemble.Header{
		Flags: c.Flags, ArgCount: c.ArgCount, PosOnlyArgCount: c.PosOnlyArgCount, KwOnlyArgCount: c.KwOnlyArgCount,
		Varnames: c.Varnames(), Cellvars: c.Cellvars(), Freevars: c.Freevars(),
	}
	for slot, local := range c.Locals[:len(h.Varnames)] {
		if local.Kind&code.Hidden != 0 {
			h.Hidden = append(h.Hidden, slot)
		}
	}
	return h
}

// heading writes the first line of a routine, and returns the flags that it implies.
func (w *formatter) heading(c *code.Code, h *assemble.Header) code.Flags {
	names := w.names(h.Varnames[:h.ParameterCount()])
	named := c.ArgCount + c.KwOnlyArgCount
	parameters := slices.Clone(names[:c.ArgCount])
	if c.PosOnlyArgCount > 0 {
		parameters = slices.Insert(parameters, min(c.PosOnlyArgCount, c.ArgCount), "/")
	}
	if c.Flags&code.VarArgs != 0 {
		parameters = append(parameters, "*"+names[named])
	} else if c.KwOnlyArgCount > 0 {
		parameters = append(parameters, "*")
	}
	parameters = append(parameters, names[c.ArgCount:named]...)
	if c.Flags&code.VarKeywords != 0 {
		parameters = append(parameters, "**"+names[len(names)-1])
	}
	directive, heading, implied := "\n.code", w.ids[c], code.VarArgs|code.VarKeywords
	if c.Flags&functionFlags == functionFlags {
		directive, implied = "\n.function", implied|functionFlags
	}
	if len(parameters) > 0 || implied&functionFlags != 0 {
		heading += "(" + strings.Join(parameters, ", ") + ")"
	}
	w.directive("", directive, heading)
	return implied
}

func (w *formatter) variables(h *assemble.Header) {
	var hidden []string
	for _, slot := range h.Hidden {
		hidden = append(hidden, h.Varnames[slot])
	}
	w.list(".locals", w.names(h.Varnames[h.ParameterCount():]))
	w.list(".hidden", w.names(hidden))
	w.list(".cells", w.names(h.Cellvars))
	w.list(".frees", w.names(h.Freevars))
}

// tables writes the constants and names that their first uses would not put in
// order, and returns the operands of each step.
func (w *formatter) tables(c *code.Code, b *body) []string {
	spelled := make([]string, len(c.Consts))
	for i, value := range c.Consts {
		spelled[i] = w.constant(value)
	}
	writer := argumentWriter{w.speller, c, spelled, tableOf(spelled), tableOf(c.Names), slotsOf(c)}
	constUses, nameUses := make([]int, len(c.Consts)), make([]int, len(c.Names))
	arguments := make([]string, len(b.steps))
	for i, s := range slices.Backward(b.steps) {
		operands, ok := writer.spell(s.op, s.arg)
		switch info := c.Target.Info(s.op); {
		case !ok:
			operands = []string{"raw(" + strconv.Itoa(s.arg) + ")"}
		case info.Operand == op.Const:
			constUses[s.arg] = i + 1
		case info.Operand == op.Name:
			nameUses[s.arg>>info.Shift] = i + 1
		}
		arguments[i] = strings.Join(operands, ", ")
	}
	w.list(".consts", spelled[:outOfOrder(constUses)])
	w.list(".names", w.names(c.Names[:outOfOrder(nameUses)]))
	return arguments
}

// outOfOrder returns how many entries of a table must be declared, given the
// first use of each, or zero for none. The rest are used in the table's order.
func outOfOrder(firstUses []int) int {
	n := len(firstUses)
	for n > 0 && firstUses[n-1] > 0 && (n == len(firstUses) || firstUses[n-1] < firstUses[n]) {
		n--
	}
	return n
}

func (w *formatter) instructions(b *body, arguments []string) {
	labels, covers := b.labels(), b.covers
	line := int32(-2)
	for i, s := range b.steps {
		if s.span.Line != line {
			line = s.span.Line
			number := "none"
			if s.span.Known() {
				number = strconv.Itoa(int(line))
			}
			w.directive(directiveIndent, ".line", number)
		}
		if labels[i] != "" {
			fmt.Fprintln(w, labels[i]+":")
		}
		if len(covers) > 0 && covers[0].start == i {
			operands := []string{labels[covers[0].handler], fmt.Sprintf("depth(%d)", covers[0].depth)}
			if covers[0].lasti {
				operands = append(operands, "lasti")
			}
			w.directive(directiveIndent, ".try", operands...)
		}
		if s.to != code.NoTarget {
			arguments[i] = labels[s.to]
		}
		text := fmt.Sprintf("    %-51s %s", fmt.Sprintf("%-22s %s", s.op, arguments[i]), columns(s.span))
		fmt.Fprintln(w, strings.TrimRight(text, " "))
		if len(covers) > 0 && covers[0].end == i+1 {
			fmt.Fprintln(w, directiveIndent+".endtry")
			covers = covers[1:]
		}
	}
}

// labels names each step that a jump or a handler leads to.
func (b *body) labels() []string {
	labels := make([]string, len(b.steps))
	for _, s := range b.steps {
		if s.to != code.NoTarget {
			labels[s.to] = "L"
		}
	}
	for _, h := range b.covers {
		labels[h.handler] = "L"
	}
	n := 0
	for i := range labels {
		if labels[i] != "" {
			n++
			labels[i] += strconv.Itoa(n)
		}
	}
	return labels
}

func columns(span source.Span) string {
	switch {
	case !span.Known() || span.EndLine == span.Line && span.Col < 0 && span.EndCol < 0:
		return ""
	case span.EndLine == span.Line:
		return "@" + spanPart(span.Col) + "-" + spanPart(span.EndCol)
	default:
		return "@" + spanPart(span.Col) + "-" + spanPart(span.EndLine) + ":" + spanPart(span.EndCol)
	}
}
