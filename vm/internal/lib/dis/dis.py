"""Bytecode as text, and as Instruction objects."""

import sys
import types
from collections import namedtuple
from opcode import (EXTENDED_ARG, HAVE_ARGUMENT, _cache_format, _inline_cache_entries, _intrinsic_1_descs, _intrinsic_2_descs,
                    _nb_ops, _specializations, _specialized_opmap, cmp_op, hasarg, hascompare, hasconst, hasexc, hasfree, hasjabs,
                    hasjrel, hasjump, haslocal, hasname, opmap, opname, stack_effect)

__all__ = """code_info dis disassemble distb disco findlinestarts findlabels show_code get_instructions Instruction Bytecode
    cmp_op stack_effect hascompare opname opmap HAVE_ARGUMENT EXTENDED_ARG hasarg hasconst hasname hasjump hasjrel hasjabs
    hasfree haslocal hasexc""".split()

_OPNAME_WIDTH, _OPARG_WIDTH = 20, 5
_all_opmap = opmap | _specialized_opmap
_all_opname = [{number: name for name, number in _specialized_opmap.items()}.get(number, name) for number, name in enumerate(opname)]
deoptmap = {special: name for name, family in _specializations.items() for special in family}
CACHE, LOAD_CONST, LOAD_GLOBAL, RETURN_CONST = (opmap[name] for name in ("CACHE", "LOAD_CONST", "LOAD_GLOBAL", "RETURN_CONST"))
_have_code = types.MethodType, types.FunctionType, types.CodeType, classmethod, staticmethod, type

def _flag_names(): ...
COMPILER_FLAG_NAMES = _flag_names()

def pretty_flags(flags):
    """Return the names of the bits in co_flags."""
    return ", ".join(COMPILER_FLAG_NAMES.get(1 << i, hex(1 << i)) for i in range(flags.bit_length()) if flags >> i & 1) or "0x0"

class _Unknown:
    def __repr__(self): return "<unknown>"

UNKNOWN = _Unknown()

def _try_compile(source, name): ...
def _get_code_object(x): ...

def code_info(x):
    """Return the fields of the code of a function, a generator or some source, as text."""
    return _format_code_info(_get_code_object(x))

def _format_code_info(co): ...
def show_code(co, *, file=None): print(code_info(co), file=file)

def dis(x=None, *, file=None, depth=None, show_caches=False, adaptive=False, show_offsets=False):
    """Print the bytecode of a function, a generator, a class, a module or some source, or else of the last traceback."""
    ...

def distb(tb=None, *, file=None, show_caches=False, adaptive=False, show_offsets=False):
    """Print the bytecode of a traceback's frame, or else of where the last one ended."""
    ...

def disassemble(co, lasti=-1, *, file=None, show_caches=False, adaptive=False, show_offsets=False):
    """Print one code object, with an arrow at an offset."""
    print(_listing(co, 0, lasti, show_caches, adaptive, show_offsets), end="", file=file)

disco = disassemble

def _listing(code, line_offset, current, show_caches, adaptive, show_offsets): ...

Positions = namedtuple("Positions", "lineno end_lineno col_offset end_col_offset", defaults=[None] * 4)
_Instruction = namedtuple("_Instruction", "opname opcode arg argval argrepr offset start_offset starts_line line_number label "
                          "positions cache_info", defaults=[None] * 3)

class Instruction(_Instruction):
    """One instruction: what it does, what its argument means, and where it is."""
    oparg = property(lambda self: self.arg)
    baseopname = property(lambda self: deoptmap.get(self.opname, self.opname))
    baseopcode = property(lambda self: opmap[deoptmap[self.opname]] if self.opname in deoptmap else self.opcode)
    cache_offset = property(lambda self: self.offset + 2)
    end_offset = property(lambda self: self.cache_offset + 2 * _get_cache_size(self.opname))
    is_jump_target = property(lambda self: self.label is not None)
    @property
    def jump_target(self): ...
    def __str__(self):
        head = f"{'' if self.label is None else f'L{self.label}:'}     {self.opname}"
        tail = "" if self.arg is None else f" {self.arg:>{max(_OPNAME_WIDTH + _OPARG_WIDTH - len(self.opname), 0)}}"
        return head + tail + (f" ({self.argrepr})\n" if tail and self.argrepr else "\n")

def _get_cache_size(opname): return _inline_cache_entries.get(opname, 0)
def _instructions(code, line_offset): ...

def get_instructions(x, *, first_line=None, show_caches=None, adaptive=False):
    """Yield each Instruction of a function, a generator or some source. With first_line, lines count from that."""
    return iter(Bytecode(x, first_line=first_line))

_ExceptionTableEntryBase = namedtuple("_ExceptionTableEntryBase", "start end target depth lasti")
class _ExceptionTableEntry(_ExceptionTableEntryBase): pass

def _parse_exception_table(code): ...

class Bytecode:
    """The instructions of a function, a generator or some source."""
    def __init__(self, x, *, first_line=None, current_offset=None, show_caches=False, adaptive=False, show_offsets=False): ...
    @classmethod
    def from_traceback(cls, tb, *, show_caches=False, adaptive=False):
        """Return the Bytecode of the frame in which a traceback ends."""
        return cls((tb := _innermost(tb)).tb_frame.f_code, current_offset=tb.tb_lasti, show_caches=show_caches, adaptive=adaptive)
    def __iter__(self): yield from _instructions(self.codeobj, self._line_offset)
    def __repr__(self): return f"{self.__class__.__name__}({self._original_object!r})"
    def info(self): return _format_code_info(self.codeobj)
    def dis(self): return _listing(self.codeobj, self._line_offset, self.current_offset, self.show_caches, self.adaptive, self.show_offsets)

def _innermost(tb): ...

def findlabels(code):
    """Return the offsets to which the jumps in some bytecode lead."""
    return list({i.argval: None for i in _instructions(code, 0) if i.opcode in hasjump})

def findlinestarts(code):
    """Yield (offset, line) for each place in a code object where the line changes."""
    last = False
    for offset, _, line in code.co_lines():
        if last is False or line != last:
            yield offset, (last := line)

def _unpack_opargs(code): return ((i.offset, i.start_offset, i.opcode, i.arg) for i in _instructions(code, 0))
def _find_store_names(co): return (i.argval for i in Bytecode(co) if i.opname in ("STORE_NAME", "STORE_GLOBAL"))

def _find_imports(co):
    steps = [i for i in Bytecode(co) if i.opname != "EXTENDED_ARG"]
    for level, names, step in zip(steps, steps[1:], steps[2:]):
        if step.opname == "IMPORT_NAME" and level.opname.startswith("LOAD_") and names.opname == "LOAD_CONST":
            yield step.argval, level.argval, names.argval
