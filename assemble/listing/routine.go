package listing

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pyc/pyc/assemble"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/source"
)

// functionFlags is what .function sets and .code does not.
const functionFlags = code.Optimized | code.NewLocals

// moduleName is the name of a text's first code object, unless it gives another.
const moduleName = "<module>"

// uncheckedWord follows the stack size of code that the assembler would refuse.
const uncheckedWord = "unchecked"

// unstated marks a number that the text leaves to be worked out.
const unstated = -1

// A routine is the text of one code object, with nothing looked up yet.
type routine struct {
	place // of its heading
	id    string
	assemble.Header
	hasQualname bool
	hidden      []*operand
	consts      []*operand
	stackSize   int
	stackSizeAt place
	unchecked   bool // its paths need not make sense
	// These replace the tables that would be worked out.
	lineTable, exceptionTable []byte

	instructions []instruction
	labels       map[string]label
	tries        []*try // those still open, innermost last

	sourceLine    int32 // from the latest .line
	hasSourceLine bool

	building bool
	nested   int // code objects within it, counting repeats
	built    *code.Code
}

type instruction struct {
	place
	op       op.Op
	operands []*operand
	span     source.Span
	try      *try
}

type label struct {
	place
	step int
}

// A try is the range of a .try directive.
type try struct {
	place
	handler *operand
	first   int // the step after the directive
	depth   int
	lasti   bool
}

// newRoutine reads:
//
//	.code ID
//	.function ID(a, /, b, *args, c, **kwargs)
func newRoutine(d directive, first bool) *routine {
	heading := d.only()
	if heading.Word == "" {
		heading.failf("expected a word to know this code by, such as main or f(a, b)")
	}
	r := &routine{place: heading.place(), id: heading.Word, stackSize: unstated, labels: map[string]label{}}
	r.Name, r.FirstLine = r.id, unstated
	if first {
		r.Name = moduleName
	}
	if d.name == ".function" {
		r.Flags = functionFlags
	}
	if heading.Call != nil {
		r.readParameters(heading.Call.Items)
	}
	return r
}

func (r *routine) readParameters(parameters []*operand) {
	var variadic []string // their slots follow those of the keyword-only parameters
	starred := false
	for _, p := range parameters {
		name := p.Starred
		if strings.ContainsAny(name, `'"`) {
			name = unquote(name, p.place())
		}
		switch {
		case r.Flags&code.VarKeywords != 0:
			p.failf("no parameter can follow **")
		case p.Operator == "" && starred:
			r.Varnames = append(r.Varnames, p.name())
			r.KwOnlyArgCount++
		case p.Operator == "":
			r.Varnames = append(r.Varnames, p.name())
			r.ArgCount++
		case p.atom() == "/" && !starred:
			r.PosOnlyArgCount = r.ArgCount
		case p.atom() == "*" && !starred:
			starred = true
		case p.Operator == "*" && !starred:
			starred, variadic = true, append(variadic, name)
			r.Flags |= code.VarArgs
		case p.Operator == "**" && p.Starred != "":
			variadic = append(variadic, name)
			r.Flags |= code.VarKeywords
		default:
			p.failf("parameters go in this order: a, /, b, *args, c, **kwargs")
		}
	}
	r.Varnames = append(r.Varnames, variadic...)
}

func (r *routine) bind(name string, at place) {
	if earlier, ok := r.labels[name]; ok {
		at.failf("the label %s is already on line %d", name, earlier.line)
	}
	r.labels[name] = label{at, len(r.instructions)}
}

func (r *routine) apply(t *target.Target, d directive) {
	switch d.name {
	case ".name":
		r.Name = d.only().name()
	case ".qualname":
		r.Qualname, r.hasQualname = d.only().name(), true
	case ".file":
		r.Filename = d.only().name()
	case ".firstline":
		r.FirstLine = d.only().number()
	case ".flags":
		for _, o := range d.operands {
			r.Flags |= readFlag(o)
		}
	case ".locals":
		r.Varnames = append(r.Varnames, d.names()...)
	case ".hidden":
		r.hidden = append(r.hidden, d.operands...)
	case ".cells":
		r.Cellvars = append(r.Cellvars, d.names()...)
	case ".frees":
		r.Freevars = append(r.Freevars, d.names()...)
	case ".names":
		r.Names = append(r.Names, d.names()...)
	case ".consts":
		r.consts = append(r.consts, d.operands...)
	case ".stacksize":
		if r.unchecked = len(d.operands) == 2 && d.operands[1].atom() == uncheckedWord; r.unchecked {
			d.operands = d.operands[:1]
		}
		r.stackSize, r.stackSizeAt = d.only().number(), d.only().place()
	case ".linetable":
		r.lineTable = d.only().bytes()
	case ".exceptiontable":
		r.exceptionTable = d.only().bytes()
	case ".line":
		r.readLine(d.only())
	case ".try":
		if !t.HasExceptionTable {
			d.failf("Python %s has no exception table: use SETUP_FINALLY and POP_BLOCK", t)
		}
		r.readTry(d)
	case ".endtry":
		if d.take(0); len(r.tries) == 0 {
			d.failf("no .try is open")
		}
		r.tries = r.tries[:len(r.tries)-1]
	default:
		d.failf("unknown directive %s", d.name)
	}
}

func readFlag(o *operand) code.Flags {
	var flag code.Flags
	if o.Number != "" {
		flag = code.Flags(o.integer(math.MaxUint32))
	} else {
		flag = 1 << choose(flagWordsOfCode(math.MaxUint32), o)
	}
	if flag&(code.VarArgs|code.VarKeywords) != 0 {
		o.failf("this flag follows from *args or **kwargs among the parameters")
	}
	return flag
}

func flagWordsOfCode(flags code.Flags) []string {
	words := FlagNames(flags)
	for i := range words {
		words[i] = strings.ToLower(words[i])
	}
	return words
}

func (r *routine) readLine(o *operand) {
	r.sourceLine, r.hasSourceLine = -1, true
	if o.atom() != "none" {
		r.sourceLine = int32(o.number())
	}
	if r.FirstLine == unstated && r.sourceLine > 0 {
		r.FirstLine = int(r.sourceLine)
	}
}

// readTry reads:
//
//	.try HANDLER [, depth(N)] [, lasti]
func (r *routine) readTry(d directive) {
	if len(d.operands) == 0 {
		d.failf(".try needs the label of its handler")
	}
	opened := &try{place: d.place, handler: d.operands[0], first: len(r.instructions), depth: unstated}
	for _, o := range d.operands[1:] {
		switch {
		case o.atom() == "lasti":
			opened.lasti = true
		case o.Word == "depth" && o.Call != nil:
			opened.depth = o.arguments(1)[0].number()
		default:
			o.failf("expected depth(N) or lasti")
		}
	}
	r.tries = append(r.tries, opened)
}

func (r *routine) add(t *target.Target, at place, s *statement) {
	name := strings.ToUpper(s.Head.Value)
	in := instruction{place: at, op: op.Lookup(name), operands: s.Operands, span: r.span(at.line, s)}
	switch info := t.Info(in.op); {
	case !info.Exists || info.Pseudo:
		at.failf("Python %s has no instruction %s%s", t, name, elsewhere(in.op))
	case in.op == op.ExtendedArg || in.op == op.Cache:
		at.failf("leave out %s: the assembler adds it where it is needed", name)
	case info.Operand != op.None && len(in.operands) == 0:
		at.failf("%s needs %s", name, operandKinds[info.Operand])
	}
	if len(r.tries) > 0 {
		in.try = r.tries[len(r.tries)-1]
	}
	r.instructions = append(r.instructions, in)
}

var operandKinds = map[op.Operand]string{
	op.Number: "an argument", op.Const: "a constant", op.Name: "a name", op.Local: "a variable", op.LocalPair: "two variables",
	op.Cell: "a cell", op.Compare: "a comparison", op.Forward: "a label", op.Backward: "a label", op.Absolute: "a label",
}

// elsewhere says which targets have o.
func elsewhere(o op.Op) string {
	var names []string
	for _, t := range target.All() {
		if t.Has(o) && !t.Info(o).Pseudo {
			names = append(names, t.Name)
		}
	}
	if names == nil {
		return ""
	}
	return "; it is in " + strings.Join(names, ", ")
}

// span returns the location of the instruction on the given line of the text.
// Until a .line says otherwise, that line is its location.
func (r *routine) span(line int, s *statement) source.Span {
	span := source.NoSpan
	span.Line = int32(line)
	if r.hasSourceLine {
		span.Line = r.sourceLine
	}
	if span.EndLine = span.Line; s.Columns == nil {
		return span
	}
	at := tokenPlace(line, s.Columns)
	part := func(text string) int32 {
		n, err := strconv.Atoi(strings.Replace(text, "?", "-1", 1))
		if err != nil || n > maxArg {
			at.failf("%s is too large", text)
		}
		return int32(n)
	}
	parts := strings.FieldsFunc(s.Columns.Value, func(r rune) bool { return strings.ContainsRune("@-:", r) })
	if len(parts) == 3 {
		span.EndLine, parts = part(parts[1]), slices.Delete(parts, 1, 2)
	}
	if !span.Known() || span.EndLine < span.Line {
		at.failf("columns need a .line that is not after their end")
	}
	span.Col, span.EndCol = part(parts[0]), part(parts[1])
	return span
}
