package core

import (
	"slices"
	"sync/atomic"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code/target"
)

// An Interp is the state of one interpreter. Its threads take turns, so
// nothing that it owns needs a lock. Interpreters share only what is frozen.
type Interp struct {
	// epoch is advanced when a key is added to or removed from any dict into
	// which an inline cache points. It comes first, where to read it takes no nil check.
	epoch uint64
	loop  func(t *Thread, outermost *frame, thrown error) (Value, error)
	// running is the thread whose turn it is.
	running atomic.Pointer[Thread]

	Library *Library
	Host    Host
	// Target is what compile, exec and import compile source for.
	Target   *target.Target
	Optimize int // as python -O sets it

	Modules        *Dict // sys.modules
	Builtins       *Dict // of the builtins module
	Sys            *Dict // of the sys module
	RecursionLimit int
	// Prepared counts the code objects that have begun to run.
	Prepared int

	meter
	collector
	interned         strTable
	lastState        any              // the last result of State, which saves most lookups
	recentNames      [256]*Str        // some of interned, by a few of their bytes
	spelledNames     [256]spelledName // and by where their text was
	recentInBuiltins [128]builtinLookup
	states           []any // so few that a search beats a map
	attrCaches       map[string]*attrCaches
	subclasses       map[*Type][]*Type // the classes that derive from each built-in type
	lastScope        *scope
	threads          []*Thread
}

// A Library is what core needs from the packages that are built on it. Package
// vm assembles it. A service that is nil raises SystemError, or does nothing.
type Library struct {
	// Modules are the built-in modules. They include builtins and sys.
	Modules []*ModuleEntry

	// Import imports a module by its absolute name, and returns that module.
	Import func(t *Thread, name string) (Value, error)
	// RenamingAdvice returns what to tell a user whose module, which lacks an attribute, may hide another. It may be "".
	RenamingAdvice func(t *Thread, name, file string, isInitializing bool) string
	// Command returns the source that "-m" runs for a built-in module, or nil.
	Command func(module string) []byte
	// Warn issues a warning against the running frame.
	Warn func(t *Thread, category *Type, message string) error
	// WarnAt issues a warning of the compiler's.
	WarnAt func(t *Thread, category *Type, message, filename string, line int) error
	// Unraisable reports an exception that has nowhere to go. The message is
	// like "Exception ignored in", and object may be absent.
	Unraisable func(t *Thread, exc *Exception, message string, object Value)
	// Suggest returns the candidate that name is a likely misspelling of, or "".
	Suggest func(name string, candidates []string) string

	// MaxIntDigits is sys.get_int_max_str_digits.
	MaxIntDigits func(t *Thread) int
	// CompileTree is compile for a syntax tree: as its source, or if flags has [OnlyAST] as its result.
	CompileTree func(t *Thread, source Value, filename string, opts pyc.Options, flags int) (Value, error)

	// NewSet makes a set or a frozenset, and AddToSet adds to a set.
	NewSet   func(t *Thread, items []Value, frozen bool) (Value, error)
	AddToSet func(t *Thread, set, item Value) error
	// NewMappingProxy makes a read-only view of a mapping.
	NewMappingProxy func(t *Thread, mapping Value) Value
	// NewGenericAlias makes origin[args].
	NewGenericAlias func(t *Thread, origin, args Value) (Value, error)

	// MatchGroup splits exc for "except* types". Either result may be None.
	MatchGroup func(t *Thread, exc, types Value) (match, rest Value, err error)
	// Intrinsics implement the instructions that core does not, by CPython's
	// name for each, such as "INTRINSIC_TYPEVAR", "INTRINSIC_PREP_RERAISE_STAR"
	// or "BUILD_TEMPLATE". They get the operands in the order they were pushed.
	Intrinsics map[string]Func
}

// A Thread runs Python code. Every function that can run Python code or that
// allocates takes one.
type Thread struct {
	*Interp
	fuel      int // steps until the next poll
	allowance int // bytes until the next poll
	nesting   int // of Go calls that Python code controls
	woken     atomic.Bool
	isStopped bool // it is ending without a turn, and must touch nothing that is shared
	isAtomic  bool // interrupts must wait

	scratch []Value    // arguments of the built-ins that are running
	spares  [2]*Script // for BorrowScript: one built-in often calls another
	inRepr  []*Object
	holds   []hold
	big     BigScratch
	// hashMethodCalls counts those of a class's __hash__.
	hashMethodCalls int
	// mayHide is the serial up to which built-ins may hold objects out of the walk's sight, while another thread runs.
	mayHide    int
	openCall   openCall // the innermost
	maker      *maker
	finalizing *finalization // nil unless it is running finalizers
	stage      stage
	// turnDueIn counts down the polls until another thread must get its turn. It is 0 if none has asked.
	turnDueIn int
	// Context is the contextvars.Context that is current, or absent.
	Context Value
	stack
	batches batches
}

const (
	defaultRecursionLimit = 1000
	// maxNesting keeps the Go stack far below its limit of 1 GB.
	maxNesting = 25_000
)

// NewInterp makes an interpreter with its builtins and sys modules, and returns
// its main thread.
func NewInterp(library *Library, host Host, tgt *target.Target) (*Thread, error) {
	defineBuiltinTypes()
	in := &Interp{
		Library: library, Host: host, Target: tgt, Modules: newDict(), Builtins: newDict(), Sys: newDict(),
		RecursionLimit: defaultRecursionLimit, epoch: 1, loop: (*Thread).interpret,
		attrCaches: map[string]*attrCaches{}, subclasses: map[*Type][]*Type{},
	}
	t := in.NewThread()
	in.running.Store(t)
	for _, name := range []string{"builtins", "sys"} {
		def := library.Module(name)
		if def == nil {
			continue
		}
		dict := in.Builtins
		if name == "sys" {
			dict = in.Sys
		}
		module := t.newModuleWith(dict, Intern(name).Value())
		in.Modules.SetStr(Intern(name), module.Value())
		if err := def.Fill(t, module); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// NewThread adds a thread to the interpreter.
func (in *Interp) NewThread() *Thread {
	t := &Thread{Interp: in, allowance: bytesPerPoll, maker: new(maker)}
	t.frame = &t.base
	in.threads = append(in.threads, t)
	return t
}

// State returns the interpreter's one T, which starts out zero. A module keeps
// there what would otherwise be package variables; its values stay alive.
func State[T any](t *Thread) *T {
	state, ok := t.lastState.(*T)
	if !ok {
		state = findState[T](t)
		t.lastState = state
	}
	return state
}

func findState[T any](t *Thread) *T {
	for _, state := range t.states {
		if state, ok := state.(*T); ok {
			return state
		}
	}
	state := new(T)
	t.states = append(t.states, state)
	return state
}

// Enter guards Go recursion whose depth Python data controls. Unless it fails,
// call Leave afterwards. An example of where is " while encoding a JSON object".
func (t *Thread) Enter(where string) error {
	if t.nesting >= maxNesting {
		return recursionError(where)
	}
	if err := t.Step(); err != nil { // data that shares its parts can be exponentially large
		return err
	}
	t.nesting++
	return nil
}

// Leave undoes Enter.
func (t *Thread) Leave() { t.nesting-- }

func recursionError(where string) error {
	return RecursionError.Errorf("maximum recursion depth exceeded%s", where)
}

// EnterRepr reports whether v is not already being printed, and if so notes
// that it is until LeaveRepr. Containers use it to print cycles as "...".
func (t *Thread) EnterRepr(v Value) bool {
	if slices.Contains(t.inRepr, v.p) {
		return false
	}
	t.inRepr = append(t.inRepr, v.p)
	return true
}

// LeaveRepr undoes the last EnterRepr that returned true.
func (t *Thread) LeaveRepr() { t.inRepr = t.inRepr[:len(t.inRepr)-1] }

// push returns n values of scratch space, with stale contents, until pop.
func (t *Thread) push(n int) []Value {
	start := len(t.scratch)
	if start+n > cap(t.scratch) {
		// Callers further out go on using the old array.
		t.scratch = append(make([]Value, 0, 2*(start+n)+32), t.scratch...)
	}
	t.scratch = t.scratch[:start+n]
	return t.scratch[start : start+n : start+n]
}

func (t *Thread) pop(n int) { t.scratch = t.scratch[:len(t.scratch)-n] }

// Warn issues a warning, which the filters may turn into an error.
func (t *Thread) Warn(category *Type, message string) error {
	if t.Library.Warn == nil {
		return nil
	}
	return t.Library.Warn(t, category, message)
}

// Unraisable reports an exception that cannot propagate. It returns err if that
// is not a Python exception, and so must not be swallowed.
func (t *Thread) Unraisable(err error, message string, object Value) error {
	exc := AsException(err)
	if exc == nil {
		return err
	}
	if t.Library.Unraisable != nil {
		t.Library.Unraisable(t, exc, message, object)
	}
	return nil
}

// Import imports a module by its absolute name.
func (t *Thread) Import(name string) (Value, error) {
	if module := t.Modules.GetStr(t.Intern(name)); module.Given() {
		return module, nil
	}
	if t.Library.Import == nil {
		return Value{}, unavailable("import")
	}
	return t.Library.Import(t, name)
}

// ImportAttr is "from module import name".
func (t *Thread) ImportAttr(module, name string) (Value, error) {
	m, err := t.Import(module)
	if err != nil {
		return Value{}, err
	}
	return t.GetAttr(m, t.Intern(name))
}

func unavailable(service string) error {
	return SystemError.Errorf("%s is not available in this interpreter", service)
}
