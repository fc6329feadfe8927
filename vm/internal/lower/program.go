// Package lower verifies a code object of any target and translates its stack
// bytecode to the one register form that the eval loop runs.
//
// A frame's registers are its locals, then one for each slot of the value
// stack. In a [Program], every register, constant index, name index and jump is
// in range, and control never runs off the end, so the eval loop checks none of
// these. What kind of value a register holds is not proved.
package lower

// A Program is lowered code. It is immutable, so interpreters may share it.
type Program struct {
	Instrs    []Instr
	Origins   []Origin // one for each instruction
	Handlers  []Handler
	AttrSites int // the number of inline caches for attributes
	CallSites int // the number of inline caches for keyword names
	Registers int
}

// An Instr is a register instruction. The list of [Op] values says what its
// fields mean; a result always goes to A, and a jump is always X instructions
// from the one that jumps.
type Instr struct {
	Op      Op
	A, B, C Reg
	X, Y    int32
}

// A Reg is a register's offset in the frame, in units of eight bytes: that is
// the largest scale that an x86 address can apply.
type Reg uint16

// RegStride is the distance between neighbouring registers.
const RegStride Reg = 2

// maxRegisters leaves room for a Reg to point just past the last one.
const maxRegisters = 1<<16/int(RegStride) - 2

// Index returns the number of the register.
func (r Reg) Index() int { return int(r / RegStride) }

// An Origin ties an instruction to the bytecode.
type Origin struct {
	Offset  int32  // f_lasti; -1 before the first instruction
	Handler int32  // an index into Handlers, or NoHandler
	Depth   int32  // of the value stack
	Stale   uint32 // which of the first stack slots are not in their registers
}

// NoHandler marks an instruction whose exceptions leave the frame.
const NoHandler = -1

// A Handler says where an exception goes.
type Handler struct {
	Target int // an index into Instrs
	Form   HandlerForm
	Base   Reg // the first register that receives something
	// Restore, if Restores is set, holds the exception that was being handled
	// before the except blocks that the new one leaves.
	Restore  Reg
	Restores bool
}

// A HandlerForm is what a handler expects on the stack.
type HandlerForm uint8

// The forms of handler.
const (
	PushException HandlerForm = iota
	PushLastiAndException
	// PushTriples pushes the old and the new exception, each as traceback,
	// value and type, and starts handling the new one.
	PushTriples
)

// A Test is the A operand of a fused comparison and jump, or the Y operand of
// Compare. The low four bits say on which outcomes the jump is taken.
type Test = Reg

// The parts of a Test.
const (
	IfLess Test = 1 << iota
	IfEqual
	IfGreater
	IfUnordered
	Negated       // the jump is taken if the comparison is false
	OperatorShift = 5
)

// The flags of SetFunctionAttr.
const (
	AttrDefaults = 1 << iota
	AttrKwDefaults
	AttrAnnotations
	AttrClosure
	AttrAnnotate
)

// InPlace is added to the operator in the X of an arithmetic instruction.
const InPlace = 16

// An Op is a register instruction's operation.
type Op uint8

// The operations that the eval loop runs itself. "B…" stands for consecutive
// registers, and "name" for co_names[X]. Move and the calls come first, so that one test finds them.
const (
	Move           Op = iota // A = B
	Call                     // A = B(X arguments C…); C-1 is free
	CallMethod               // as Call, after the argument C-1 unless that is absent
	CallKw                   // as Call; the names follow the arguments, with cache Y
	CallMethodKw             // as CallMethod and CallKw
	Swap                     // A, B = B, A
	Clear                    // A = absent
	LoadConst                // A = co_consts[X]
	LoadInt                  // A = Y
	LoadNone                 // A = None
	LoadBool                 // A = bool(Y)
	CheckBound               // raise UnboundLocalError if B is absent
	LoadDeref                // A = contents of cell B
	StoreDeref               // contents of cell B = C
	CopyFreeVars             // A… = the X cells of the closure
	LoadGlobal               // A = global or built-in name
	StoreGlobal              // global name = B
	LoadName                 // A = local, global or built-in name
	StoreName                // local name = B
	LoadAttr                 // A = B.name, with cache Y
	LoadMethod               // A, A+1 = the function and B, or B.name and absent
	StoreAttr                // B.name = C
	Add                      // A = B + C; X is the operator, as for Binary
	Sub                      // A = B - C
	Mul                      // A = B * C
	TrueDiv                  // A = B / C
	FloorDiv                 // A = B // C
	Mod                      // A = B % C
	And                      // A = B & C
	Or                       // A = B | C
	Xor                      // A = B ^ C
	LShift                   // A = B << C
	RShift                   // A = B >> C
	Binary                   // A = B op C, where X is the operator
	AddInt                   // A = B + Y
	SubInt                   // A = B - Y
	MulInt                   // A = B * Y
	FloorDivInt              // A = B // Y, where Y > 0
	ModInt                   // A = B % Y, where Y > 0
	AndInt                   // A = B & Y
	RShiftInt                // A = B >> Y, where 0 <= Y < 64
	Neg                      // A = -B
	Not                      // A = not B
	ToBool                   // A = bool(B)
	Compare                  // A = B op C, where Y is a Test
	CompareInt               // A = B op Y, where C is a Test
	Is                       // A = (B is C) != Y
	Contains                 // A = (B in C) != Y
	GetItem                  // A = B[C]
	GetItemInt               // A = B[Y]
	GetSlice                 // A = B[C:X], with the step Y unless that is negative; X and Y are registers
	SetItem                  // B[C] = A
	Jump                     // jump
	Loop                     // count a step, and jump
	LoopFor                  // Loop to a ForIter, whose A and B it repeats; Y is set if no other jump goes there
	JumpIf                   // jump if bool(B) != Y
	JumpIfNone               // jump if B is None
	JumpIfNotNone            // jump if B is not None
	JumpIs                   // jump if (B is C) != Y
	JumpContains             // jump if (B in C) != Y
	JumpCompare              // jump if B op C, where A is a Test
	JumpCompareInt           // jump if B op Y, where A is a Test
	GetIter                  // A = iter(B); Y is set if only a ForIter sees it
	ForIter                  // A = next(B), or jump
	BuildTuple               // A = tuple of X items B…
	BuildList                // A = list of X items B…
	ListAppend               // B.append(C)
	SetAdd                   // B.add(C)
	DictAdd                  // B[C] = A
	UnpackPair               // C, A = B; Y is set if B is the result of the instruction before, and has no other use
	Unpack                   // A… = the X items of B, last first; the Y Moves that follow take the first items
	OrderCall                // if B is absent, exchange it with B+1
	PushExcInfo              // A, A+1 = the exception being handled, B; handle B
	PopExcept                // go back to handling B
	Return                   // return B
	Yield                    // A = yield B
	YieldFrom                // as Yield, for the Send that is X instructions away
	Send                     // A = B.send(A); when B ends, C = its result, and jump
)

// The operations that the eval loop hands to a slower function.
const (
	Trace            Op = Send + 1 + iota // the next bytecode instruction is about to run
	Rotate                                // move the last of X registers B… to the front
	MakeCell                              // A = a cell that holds B, if that is bound
	DeleteDeref                           // empty cell B
	DeleteGlobal                          // del global name
	DeleteName                            // del local name
	DeleteAttr                            // del B.name
	DeleteItem                            // del B[B+1]
	LoadLocals                            // A = the frame's namespace
	LoadDictOrDeref                       // A = B[name of cell C], or else its contents
	LoadDictOrGlobal                      // A = B[name], or else as LoadGlobal
	LoadBuildClass                        // A = __build_class__
	LoadCommon                            // A = entry X of the target's CommonConstants; -1 is AssertionError
	LoadSuperAttr                         // A = B(B+1, B+2).name, with cache Y; C has LOAD_SUPER_ATTR's flags
	LoadSpecial                           // as LoadMethod, for entry X of the target's SpecialMethods
	SetupAnnotations                      // make sure that __annotations__ exists
	Pos                                   // A = +B
	Invert                                // A = ~B
	SetSlice                              // (B+1)[B+2:B+3] = B
	BuildSlice                            // A = slice of X parts B…
	BuildSet                              // A = set of X items B…
	BuildDict                             // A = dict of X keys and values B…
	BuildKeyedDict                        // A = dict of X values B…, followed by a tuple of keys
	BuildString                           // A = the X strs B…, joined
	ListExtend                            // B.extend(C)
	ListToTuple                           // A = tuple(B)
	SetUpdate                             // B.update(C)
	DictUpdate                            // B.update(C)
	DictMerge                             // as DictUpdate, for the keywords of a call of A
	UnpackStar                            // A… = X items, a list and Y items of B, last first
	Convert                               // A = str(B), repr(B) or ascii(B), for X = 1, 2, 3
	Format                                // A = format(B), with the spec B+1 if X is set
	MakeFunction                          // A = function of code B, with the qualname B+1 if X is set
	SetFunctionAttr                       // A = C, whose attribute X is set to B
	CallEx                                // A = B(*C), with **(C+1) if X is set and that is not absent
	MakeGenerator                         // return a generator; A = the first value sent
	GetYieldFromIter                      // A = the iterator for "yield from B"; Y is set if only the Send that follows sees it
	GetAwaitable                          // A = the iterator for "await B"; X tells why, and Y is as above
	GetAIter                              // A = aiter(B)
	GetANext                              // A = the iterator for "await anext(B)"; Y is as above
	EndAsyncFor                           // raise B again, unless it is StopAsyncIteration
	CleanupThrow                          // A = the value of B if it is StopIteration, or raise B again
	Raise                                 // raise, with X operands B…
	Reraise                               // raise B again; if X is set, C holds its f_lasti
	MatchException                        // A = whether exception B matches B+1
	MatchGroup                            // A, A+1 = the rest and the match of group B against B+1
	EnterWith                             // A, A+1 = B.__exit__, B.__enter__(); async if X is set
	ExitWith                              // A = B(exception C), after the argument B+1 if X is set
	ImportName                            // A = __import__(name, level B, fromlist B+1); put off if Y is set
	ImportFrom                            // A = name from module B
	ImportStar                            // from module B import *
	PrintExpr                             // sys.displayhook(B)
	GetLen                                // A = len(B)
	MatchMapping                          // A = whether B is a mapping
	MatchSequence                         // A = whether B is a sequence
	MatchKeys                             // A = the values of keys B+1 in B, or None
	MatchClass                            // A = X positional attributes and those named B+2 of B as a B+1, or None
	CopyWithoutKeys                       // A = dict(B) without the keys B+1
	SetTypeParams                         // A = function B, whose __type_params__ are set to B+1
	Intrinsic                             // A = Intrinsics[X] of Y operands B…
	NumOps
)

// Invalid is in no program. With a case for it, the eval loop's jump table has
// an entry for every Op, and so needs no check of its range.
const Invalid Op = 255

// Intrinsics names what an Intrinsic instruction can ask the library for.
var Intrinsics = []string{
	"BUILD_INTERPOLATION", "BUILD_TEMPLATE", "INTRINSIC_PARAMSPEC", "INTRINSIC_PREP_RERAISE_STAR",
	"INTRINSIC_SET_TYPEPARAM_DEFAULT", "INTRINSIC_SUBSCRIPT_GENERIC", "INTRINSIC_TYPEALIAS", "INTRINSIC_TYPEVAR",
	"INTRINSIC_TYPEVARTUPLE", "INTRINSIC_TYPEVAR_WITH_BOUND", "INTRINSIC_TYPEVAR_WITH_CONSTRAINTS",
}

// HasAttrSite reports whether o has an inline cache for an attribute.
func (o Op) HasAttrSite() bool {
	return o == LoadAttr || o == LoadMethod || o == StoreAttr || o == LoadSuperAttr
}

// Suspends reports whether a frame that waits at o has its whole stack in its
// registers, and so can go on in the other [Mode].
func (o Op) Suspends() bool {
	switch o {
	case Call, CallMethod, CallKw, CallMethodKw, CallEx, ForIter, Send, Yield, YieldFrom, MakeGenerator:
		return true
	default:
		return false
	}
}

// Counterpart returns the index of the instruction in p that does the work of
// instruction i of other, which suspends. Both come from one code object.
func (p *Program) Counterpart(other *Program, i int) int {
	offset, o := other.Origins[i].Offset, other.Instrs[i].Op
	for j, in := range p.Instrs {
		if p.Origins[j].Offset == offset && in.Op.Suspends() && (in.Op == YieldFrom) == (o == YieldFrom) {
			return j
		}
	}
	return -1
}
