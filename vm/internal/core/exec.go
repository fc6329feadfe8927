package core

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/source"
)

// Builtins are the functions of the builtins module that work on code and frames.
var Builtins = []Def{
	{Sig: "__build_class__(func, name, /, *bases, **kwargs)", Fn: buildClass, Doc: "Run a class statement."},
	{
		Sig: "compile(source, filename, mode: str, flags: int = 0, dont_inherit: bool = False, optimize: int = -1, " +
			"*, _feature_version: int = -1)",
		Fn: builtinCompile, Doc: "Compile source to a code object, for exec or eval.",
	},
	{Sig: "eval(source, /, globals=None, locals=None)", Fn: builtinEval, Doc: "Return the value of an expression."},
	{Sig: "exec(source, /, globals=None, locals=None, *, closure=None)", Fn: builtinExec, Doc: "Run statements."},
	{Sig: "globals()", Doc: "Return the dict of the running module's variables.", Fn: func(t *Thread, _ []Value) (Value, error) {
		if t.frame.fn == nil {
			return Value{}, SystemError.Errorf("globals(): no current frame")
		}
		return t.complete(t.frame.fn.scope.globals)
	}},
	{Sig: "locals()", Doc: "Return the running scope's variables.", Fn: func(t *Thread, _ []Value) (Value, error) { return t.Locals() }},
}

// Compile compiles the bytes of a source file as a module.
func (t *Thread) Compile(filename string, src []byte) (*Code, error) {
	return t.CompileWith(filename, src, pyc.Options{Optimize: t.Optimize})
}

// compilers are reused, since for a short source fresh memory costs more than the compiling.
var compilers = sync.Pool{New: func() any { return new(pyc.Compiler) }}

// largestPooledSource bounds the memory that an idle compiler keeps.
const largestPooledSource = 64 << 10

// CompileWith is Compile with options, which it passes through [Thread.CompilerOptions].
func (t *Thread) CompileWith(filename string, src []byte, opts pyc.Options) (*Code, error) {
	if err := t.ReserveForSource(src); err != nil {
		return nil, err
	}
	compiler := compilers.Get().(*pyc.Compiler) //nolint:forcetypeassert // nothing else is put there
	c, err := compiler.Compile(filename, src, t.CompilerOptions(opts))
	if len(src) <= largestPooledSource {
		compilers.Put(compiler)
	}
	if err != nil {
		return nil, t.CompileError(err)
	}
	return t.LoadCode(c), nil
}

// ReserveForSource is [Thread.Reserve] for the memory that compiling src takes.
func (t *Thread) ReserveForSource(src []byte) error {
	const bytesPerSourceByte = 100                         // about what the compiler takes for dense code
	return t.reserve(int64(len(src)) * bytesPerSourceByte) // and no hold: it is free again when the code runs
}

// CompilerOptions adds the interpreter's target and limits to opts, and its warnings if opts has no handler.
func (t *Thread) CompilerOptions(opts pyc.Options) pyc.Options {
	opts.Target, opts.MaxExpansion = t.Target, t.Limits.Memory/2
	if opts.Warn == nil {
		opts.Warn = t.compilerWarning
	}
	if t.Library.MaxIntDigits != nil {
		opts.MaxIntDigits = cmp.Or(t.Library.MaxIntDigits(t), -1) // for Python, zero means no limit
	}
	return opts
}

func (t *Thread) compilerWarning(w source.Warning) error {
	category := SyntaxWarning
	if w.Class == source.DeprecationWarning {
		category = DeprecationWarning
	}
	if t.Library.WarnAt == nil {
		return nil
	}
	err := t.Library.WarnAt(t, category, w.Message, w.Filename, w.Line)
	if Raised(err, category) {
		return &source.Error{Class: source.SyntaxError, Message: w.Message, Filename: w.Filename, Position: w.Position}
	}
	return err
}

// CompileError turns an error of the compiler's into a Python exception.
func (t *Thread) CompileError(err error) error {
	failure, ok := errors.AsType[*source.Error](err)
	if !ok {
		return err
	}
	if failure.Class == source.MemoryError && t.Limits.Memory > 0 {
		return ErrMemoryLimit
	}
	all := BuiltinExceptions()
	class := all[slices.IndexFunc(all, func(typ *Type) bool { return typ.Name == string(failure.Class) })]
	if !class.IsSubtype(SyntaxError) {
		return class.Errorf("%s", failure.Message)
	}
	switch {
	case failure.Line == 0 && failure.Offset < 0: // the source could not be decoded
		return t.Raise(class, t.Text(failure.Message), t.NewTuple(t.Text(failure.Filename), Int(0), Int(failure.Offset), None))
	case failure.Line == 0 && failure.Text == "":
		return t.Raise(class, t.Text(failure.Message))
	}
	line := None
	if text := string([]rune(failure.Text)); failure.QuotesBreak {
		line = t.Text(text + "\n")
	} else if text != "" {
		line = t.Text(text)
	}
	details := t.NewTuple(t.Text(failure.Filename), Int(failure.Line), Int(failure.Offset), line, Int(failure.EndLine), Int(failure.EndOffset))
	return t.Raise(class, t.Text(failure.Message), details)
}

// Exec runs code as the body of the module whose dict is globals.
func (t *Thread) Exec(c *Code, globals *Dict) (result Value, err error) {
	globals.setDefault(nameBuiltins, t.scopeFor(globals).builtins)
	err = t.Guard(func() error {
		result, err = t.runIn(t.newFunction(c, globals), globals.Value())
		return err
	})
	return result, err
}

// runIn calls fn, which takes no arguments, with namespace as its locals.
func (t *Thread) runIn(fn *Function, namespace Value) (Value, error) {
	if err := t.pushCall(fn, Value{}, nil, nil); err != nil {
		return Value{}, err
	}
	if f := t.frame; fn.code.Source.Flags&code.Optimized == 0 {
		f.namespace = namespace
	}
	return t.run(t.frame, nil)
}

// The flags of compile that are not those of a code object.
const (
	dontImplyDedent      = 0x200
	OnlyAST              = 0x400
	TypeComments         = 0x1000
	TopLevelAwait        = 0x2000
	allowIncompleteInput = 0x4000
	OptimizedAST         = 0x8000 | OnlyAST
	futureFlags          = 0x1fe0000
	knownFlags           = futureFlags | int(code.Nested) | dontImplyDedent | TypeComments | TopLevelAwait |
		allowIncompleteInput | OptimizedAST
)

func (t *Thread) inheritedFutures() code.Flags {
	if t.frame.code == nil {
		return 0
	}
	return t.frame.code.Source.Flags & futureFlags
}

// SourceText returns the bytes of a str or of a bytes-like object.
func (t *Thread) SourceText(v Value, function, kinds string) (src []byte, decoded bool, err error) {
	if s := v.Str(); s != nil {
		return ReadOnlyBytes(s.s), true, t.checkEncodable(s)
	}
	if v.Type().Buffer == nil {
		return nil, false, TypeError.Errorf("%s() arg 1 must be a string, bytes or %s object", function, kinds)
	}
	src, err = t.Buffer(v)
	return slices.Clone(src), false, err
}

// filenameOf converts a str, bytes or path-like object.
func (t *Thread) filenameOf(v Value) (string, error) {
	if method := v.Type().Lookup(t.Intern("__fspath__")); method.Given() {
		var err error
		if v, err = t.CallFound(method, v); err != nil {
			return "", err
		}
	}
	switch {
	case v.Str() != nil:
		return v.Str().s, nil
	case v.Bytes() != nil:
		return strings.ToValidUTF8(v.Bytes().S, "\uFFFD"), nil
	}
	return "", TypeError.Errorf("expected str, bytes or os.PathLike object, not %s", v.TypeName())
}

func builtinCompile(t *Thread, args []Value) (Value, error) {
	filename, err := t.filenameOf(args[1])
	if err != nil {
		return Value{}, err
	}
	flags := args[3].Int()
	opts := pyc.Options{Optimize: args[5].Int(), Future: code.Flags(flags & futureFlags), TopLevelAwait: flags&TopLevelAwait != 0}
	mode, known := map[string]parser.Mode{"exec": parser.Exec, "eval": parser.Eval, "single": parser.Single, "func_type": parser.FuncType}[args[2].Str().s]
	switch opts.Mode = mode; {
	case flags&^knownFlags != 0:
		return Value{}, ValueError.Errorf("compile(): unrecognised flags")
	case opts.Optimize < -1 || opts.Optimize > 2:
		return Value{}, ValueError.Errorf("compile(): invalid optimize value")
	case mode == parser.FuncType && flags&OnlyAST == 0:
		return Value{}, ValueError.Errorf("compile() mode 'func_type' requires flag PyCF_ONLY_AST")
	case !known && flags&OnlyAST != 0:
		return Value{}, ValueError.Errorf("compile() mode must be 'exec', 'eval', 'single' or 'func_type'")
	case !known:
		return Value{}, ValueError.Errorf("compile() mode must be 'exec', 'eval' or 'single'")
	case opts.Optimize < 0:
		opts.Optimize = t.Optimize
	}
	if !args[4].Bool() {
		opts.Future |= t.inheritedFutures()
	}
	isText := args[0].Str() != nil || args[0].Type().Buffer != nil
	if (flags&OnlyAST != 0 || !isText) && t.Library.CompileTree != nil {
		return t.Library.CompileTree(t, args[0], filename, opts, flags)
	}
	if flags&OnlyAST != 0 {
		return Value{}, unavailable("_ast")
	}
	var src []byte
	if src, opts.Decoded, err = t.SourceText(args[0], "compile", "AST"); err != nil {
		return Value{}, err
	}
	if flags&allowIncompleteInput != 0 && parser.Unfinished(src, parser.Options{Target: t.Target, Mode: mode, Decoded: opts.Decoded}) {
		return Value{}, t.Raise(IncompleteInputError, t.Text("incomplete input"))
	}
	c, err := t.CompileWith(filename, src, opts)
	return OrNone(c), err
}

func builtinEval(t *Thread, args []Value) (Value, error) {
	switch globals, locals := args[1], args[2]; {
	case locals.Given() && locals.Type().GetItem == nil:
		return Value{}, TypeError.Errorf("locals must be a mapping")
	case globals.Given() && globals.Dict() == nil && globals.Type().GetItem != nil:
		return Value{}, TypeError.Errorf("globals must be a real dict; try eval(expr, {}, mapping)")
	case globals.Given() && globals.Dict() == nil:
		return Value{}, TypeError.Errorf("globals must be a dict")
	}
	if c := As[Code](args[0]); c != nil && len(c.Source.Freevars()) > 0 {
		return Value{}, TypeError.Errorf("code object passed to eval() may not contain free variables")
	}
	return t.evaluate("eval", parser.Eval, args, nil)
}

func builtinExec(t *Thread, args []Value) (Value, error) {
	c, closure := As[Code](args[0]), args[3]
	switch globals, locals := args[1], args[2]; {
	case globals.Given() && globals.Dict() == nil:
		return Value{}, TypeError.Errorf("exec() globals must be a dict, not %s", globals.TypeName())
	case locals.Given() && locals.Type().GetItem == nil:
		return Value{}, TypeError.Errorf("locals must be a mapping or None, not %s", locals.TypeName())
	case c == nil && closure.Given():
		return Value{}, TypeError.Errorf("closure can only be used when source is a code object")
	case c == nil:
	case len(c.Source.Freevars()) > 0:
		cells, free := closure.Tuple(), len(c.Source.Freevars())
		if cells == nil || len(cells.Items) != free || slices.ContainsFunc(cells.Items, func(v Value) bool { return v.Type() != CellType }) {
			return Value{}, TypeError.Errorf("code object requires a closure of exactly length %d", free)
		}
	case closure.Given():
		return Value{}, TypeError.Errorf("cannot use a closure with this code object")
	}
	_, err := t.evaluate("exec", parser.Exec, args, closure.Tuple())
	return None, err
}

// evaluate does the work of exec and eval, whose args are source, globals and locals.
func (t *Thread) evaluate(function string, mode parser.Mode, args []Value, closure *Tuple) (_ Value, err error) {
	globals, locals := args[1].Dict(), absentIfNone(args[2]).Or(args[1])
	if globals == nil {
		if t.frame.fn == nil {
			return Value{}, TypeError.Errorf("%s must be given globals and locals when called without a frame", function)
		}
		if globals = t.frame.fn.scope.globals; locals.IsNone() {
			if locals, err = t.Locals(); err != nil {
				return Value{}, err
			}
		}
	}
	globals.setDefault(nameBuiltins, t.scopeFor(globals).builtins)
	c := As[Code](args[0])
	if c == nil {
		src, decoded, err := t.SourceText(args[0], function, "code")
		if err != nil {
			return Value{}, err
		}
		for mode == parser.Eval && len(src) > 0 && (src[0] == ' ' || src[0] == '\t') {
			src = src[1:]
		}
		opts := pyc.Options{Mode: mode, Decoded: decoded, Optimize: t.Optimize, Future: t.inheritedFutures()}
		if c, err = t.CompileWith("<string>", src, opts); err != nil {
			return Value{}, err
		}
	}
	fn := t.newFunction(c, globals)
	fn.closure = closure
	return t.runIn(fn, locals)
}
