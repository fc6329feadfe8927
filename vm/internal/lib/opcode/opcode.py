"""The names and numbers of instructions."""

import _opcode
from _opcode import stack_effect

__all__ = """cmp_op stack_effect hascompare opname opmap HAVE_ARGUMENT EXTENDED_ARG hasarg hasconst hasname hasjump hasjrel
    hasjabs hasfree haslocal hasexc""".split()

def _names(): ...
def _caches(): ...
def _those(test): return [number for number in opmap.values() if test(number)]

opname = _names()
opmap = {name: number for number, name in enumerate(opname) if name[0] != "<"}
cmp_op = "<", "<=", "==", "!=", ">", ">="
EXTENDED_ARG = opmap["EXTENDED_ARG"]
hasarg = _those(_opcode.has_arg)
HAVE_ARGUMENT = hasarg[0] - 1
hascompare = [opmap["COMPARE_OP"]]
hasconst = _those(_opcode.has_const)
hasexc = _those(_opcode.has_exc)
hasfree = _those(_opcode.has_free)
hasjabs = []
hasjrel = hasjump = _those(_opcode.has_jump)
haslocal = _those(_opcode.has_local)
hasname = _those(_opcode.has_name)

_cache_format = _caches()
_inline_cache_entries = {name: sum(fields.values()) for name, fields in _cache_format.items()}
_intrinsic_1_descs = _opcode.get_intrinsic1_descs()
_intrinsic_2_descs = _opcode.get_intrinsic2_descs()
_nb_ops = _opcode.get_nb_ops()
_specializations, _specialized_opmap = {}, {}
