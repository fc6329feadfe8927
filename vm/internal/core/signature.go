package core

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A signature is the parsed Sig of a [Def].
type signature struct {
	name         string
	params       []param // the positional ones, then the keyword-only ones, then **kwargs
	receivers    int     // 1 if the first parameter is self or cls, which messages do not count
	posOnly      int
	positional   int
	required     int // of the positional ones
	varArgs      bool
	varKeyword   bool
	converts     bool // some parameter has a type
	needsKeyword bool // some keyword-only parameter has no default
}

type param struct {
	name     string
	kind     paramKind
	orNone   bool
	optional bool
	fallback Value // absent for "=?"
}

// A paramKind is the type that a parameter is checked for, or converted to.
type paramKind uint8

const (
	anyParam paramKind = iota
	intParam
	floatParam
	boolParam
	strParam
)

var paramKinds = []string{anyParam: "", intParam: "int", floatParam: "float", boolParam: "bool", strParam: "str"}

// parseSignature panics on a malformed signature, which is a bug in a built-in.
func parseSignature(text string) signature {
	name, list, ok := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	if !ok {
		panic("core: malformed signature " + text)
	}
	sig := signature{name: name, positional: -1, params: make([]param, 0, strings.Count(list, ",")+1-strings.Count(list, ", /"))}
	for field := range strings.SplitSeq(list, ", ") {
		switch {
		case field == "":
		case field == "/":
			sig.posOnly = len(sig.params)
		case strings.HasPrefix(field, "**"):
			sig.endPositional()
			sig.varKeyword = true
			sig.params = append(sig.params, param{optional: true})
		case field[0] == '*':
			sig.endPositional()
			sig.varArgs = field != "*"
		default:
			p := parseParam(field)
			sig.params = append(sig.params, p)
			sig.converts = sig.converts || p.kind != anyParam
			sig.needsKeyword = sig.needsKeyword || sig.positional >= 0 && !p.optional
			if sig.positional < 0 && !p.optional {
				sig.required = len(sig.params)
			}
		}
	}
	sig.endPositional()
	if sig.positional > 0 && (sig.params[0].name == "self" || sig.params[0].name == "cls") {
		sig.receivers, sig.posOnly = 1, max(sig.posOnly, 1)
	}
	return sig
}

func (sig *signature) endPositional() {
	if sig.positional < 0 {
		sig.positional = len(sig.params)
	}
}

func parseParam(field string) param {
	var p param
	field, fallback, optional := strings.Cut(field, "=")
	name, kind, _ := strings.Cut(field, ":")
	kind, p.orNone = strings.CutSuffix(strings.TrimSpace(kind), "|None")
	i := slices.Index(paramKinds, kind)
	if i < 0 {
		panic("core: unknown type of parameter " + field)
	}
	p.name, p.kind, p.optional = strings.TrimSpace(name), paramKind(i), optional
	if optional {
		p.fallback = parseDefault(strings.TrimSpace(fallback))
	}
	return p
}

func parseDefault(text string) Value {
	switch text {
	case "?":
		return Value{}
	case "None":
		return None
	case "True", "False":
		return Bool(text == "True")
	case "()":
		return EmptyTuple.Value()
	}
	if n, err := strconv.ParseInt(text, 0, 64); err == nil {
		return Int64(n)
	}
	if f, err := strconv.ParseFloat(text, 64); err == nil {
		return Float(f)
	}
	quoted, isBytes := strings.CutPrefix(text, "b")
	s, err := strconv.Unquote(strings.ReplaceAll(quoted, "'", `"`))
	switch {
	case err != nil:
		panic("core: unknown default value " + text)
	case isBytes:
		return (&Bytes{Object: BytesType.Header(), S: s, hash: uint32(HashString(s))}).Value()
	}
	return Intern(s).Value()
}

// textSignature returns __text_signature__. inspect drops $module only if __self__ is a module.
func (def *Def) textSignature(hasModule bool) string {
	_, list, _ := strings.Cut(strings.TrimSuffix(cmp.Or(def.Shown, def.Sig), ")"), "(")
	var fields []string
	if hasModule {
		fields = append(fields, "$module")
	}
	for field := range strings.SplitSeq(list, ", ") {
		field, fallback, optional := strings.Cut(field, "=")
		field, _, _ = strings.Cut(field, ":")
		switch fallback = strings.TrimSpace(fallback); {
		case field == "":
			continue
		case len(fields) == 0 && (field == "self" || field == "cls"):
			field = "$" + field
		case fallback == "?":
			field += "=<unrepresentable>"
		case optional:
			field += "=" + fallback
		}
		fields = append(fields, field)
	}
	return "(" + strings.Join(fields, ", ") + ")"
}

// bind fills bound, which has room for the parameters and the extra positional
// arguments, from the arguments of a call.
func (n *native) bind(t *Thread, bound, args []Value, names []*Str) error {
	given := len(args) - len(names)
	if given > n.positional && !n.varArgs || given < min(n.required, n.posOnly) ||
		len(names) > 0 && n.posOnly == len(n.params) {
		return n.countError(given, len(names))
	}
	for i := range n.params {
		bound[i] = Value{}
		if i < given && i < n.positional {
			bound[i] = args[i]
		}
	}
	if given > n.positional {
		copyValues(bound[len(n.params):], args[n.positional:given])
	}
	for i := range names {
		if err := n.bindKeyword(t, bound, names[i:], args[given+i]); err != nil {
			return err
		}
	}
	for i := range n.params {
		switch p := &n.params[i]; {
		case bound[i].p == nil && p.optional:
			bound[i] = p.fallback
		case bound[i].p == nil:
			return TypeError.Errorf("%s() missing required argument '%s' (pos %d)", n.label(), p.name, i+1-n.receivers)
		case p.kind != anyParam:
			if err := n.convert(t, i, &bound[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

// bindKeyword binds the first of the keyword arguments that are left.
func (n *native) bindKeyword(t *Thread, bound []Value, left []*Str, value Value) error {
	name := left[0]
	for i := n.posOnly; i < len(n.params); i++ {
		if n.params[i].name != name.s || name.s == "" {
			continue
		}
		if bound[i].p != nil {
			return TypeError.Errorf("argument for %s() given by name ('%s') and position (%d)",
				n.label(), name.s, i+1-n.receivers)
		}
		bound[i] = value
		return nil
	}
	if !n.varKeyword {
		var candidates []string
		for _, p := range n.params[n.posOnly:] {
			candidates = append(candidates, p.name)
		}
		return t.unexpectedKeyword(n.label(), name, candidates)
	}
	kwargs := &bound[len(n.params)-1]
	if kwargs.p == nil {
		*kwargs = t.NewDictSized(len(left)).Value()
	}
	if dict := cast[Dict](kwargs.p); !dict.addUnlike(name.Value(), value) {
		dict.SetStr(name, value)
	}
	return nil
}

func (t *Thread) unexpectedKeyword(function string, name *Str, candidates []string) error {
	hint := ""
	if t.Library.Suggest != nil {
		if suggestion := t.Library.Suggest(name.s, candidates); suggestion != "" {
			hint = ". Did you mean '" + suggestion + "'?"
		}
	}
	return TypeError.Errorf("%s() got an unexpected keyword argument '%s'%s", function, name.s, hint)
}

// convert gives the argument of parameter i the type that the parameter names.
func (n *native) convert(t *Thread, i int, arg *Value) error {
	p := &n.params[i]
	if p.orNone && arg.IsNone() {
		return nil
	}
	switch p.kind {
	case intParam:
		number, err := t.ToInt(*arg)
		*arg = Int(number)
		return err
	case floatParam:
		number, err := t.ToFloat(*arg)
		*arg = Float(number)
		return err
	case boolParam:
		truth, err := t.Truth(*arg)
		*arg = Bool(truth)
		return err
	case strParam:
		if arg.Str() == nil {
			return n.notStrError(i, *arg)
		}
	case anyParam:
	}
	return nil
}

func (n *native) notStrError(i int, arg Value) error {
	which, want, got := "", "str", arg.TypeName()
	switch {
	case i >= n.posOnly:
		which = " '" + n.params[i].name + "'"
	case len(n.params)-n.receivers > 1 || n.params[i].optional:
		which = fmt.Sprint(" ", i+1-n.receivers)
	}
	if n.params[i].orNone {
		want = "str or None"
	}
	if arg.IsNone() {
		got = "None"
	}
	return TypeError.Errorf("%s() argument%s must be %s, not %s", n.label(), which, want, got)
}

// countError words a wrong number of arguments as CPython does, which depends
// on the form of the signature.
func (n *native) countError(given, keywords int) error {
	given -= n.receivers
	least, most := min(n.required, n.posOnly)-n.receivers, n.positional-n.receivers
	takesKeywords := n.posOnly < len(n.params)
	isConstructor := n.label() != n.name
	switch {
	case !takesKeywords && keywords > 0 && n.isWrapper:
		return TypeError.Errorf("wrapper %s() takes no keyword arguments", n.name)
	case !takesKeywords && keywords > 0:
		return TypeError.Errorf("%s() takes no keyword arguments", n.qualifiedLabel())
	case !takesKeywords && n.isWrapper:
		return TypeError.Errorf("expected %s, got %d", countRange(given, least, most, n.varArgs, "", "argument"), given)
	case !takesKeywords && most == 0 && !isConstructor:
		return TypeError.Errorf("%s() takes no arguments (%d given)", n.qualifiedLabel(), given)
	case !takesKeywords && most == 1 && least == 1 && !n.varArgs && !isConstructor:
		return TypeError.Errorf("%s() takes exactly one argument (%d given)", n.qualifiedLabel(), given)
	case !takesKeywords || n.varArgs || n.varKeyword:
		return TypeError.Errorf("%s expected %s, got %d",
			n.label(), countRange(given, least, most, n.varArgs, "", "argument"), given)
	case given+keywords > len(n.params)-n.receivers:
		return TypeError.Errorf("%s() takes at most %s (%d given)",
			n.label(), plural(len(n.params)-n.receivers, "argument"), given+keywords)
	case most == 0:
		return TypeError.Errorf("%s() takes no positional arguments", n.label())
	case given > most:
		least = n.required - n.receivers
	}
	return TypeError.Errorf("%s() takes %s (%d given)",
		n.label(), countRange(given, least, most, false, "exactly ", "positional argument"), given)
}

func countRange(given, least, most int, unbounded bool, exactly, noun string) string {
	switch {
	case least == most && !unbounded:
		return exactly + plural(most, noun)
	case given < least:
		return "at least " + plural(least, noun)
	}
	return "at most " + plural(most, noun)
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// constructorSignature returns the __text_signature__ of a type.
func (t *Thread) constructorSignature(typ *Type) Value {
	if typ.builtin == nil {
		return None
	}
	if typ == ObjectType {
		return t.Text("()")
	}
	for _, name := range []*Str{nameInit, nameNew} {
		if b := As[Builtin](typ.Dict().GetStr(name)); b != nil {
			text := strings.Replace(b.def.textSignature(false), ", /, **kwargs", ", /", 1) // those are for subclasses
			_, parameters, _ := strings.Cut(strings.TrimSuffix(text, ")"), ", ")
			return t.Text("(" + strings.TrimPrefix(strings.TrimPrefix(parameters, "/"), ", ") + ")")
		}
	}
	return None
}
