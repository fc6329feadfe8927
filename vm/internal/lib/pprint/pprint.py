"""Data structures as text that is broken into lines to fit a width."""

import collections as _collections, sys as _sys, types as _types
from _io import StringIO as _StringIO

__all__ = ["pprint", "pformat", "isreadable", "isrecursive", "saferepr", "PrettyPrinter", "pp"]

def pprint(object, stream=None, indent=1, width=80, depth=None, *, compact=False, sort_dicts=True, underscore_numbers=False):
    """Write an object to a stream, or else to sys.stdout."""
    PrettyPrinter(indent, width, depth, stream, compact=compact, sort_dicts=sort_dicts,
                  underscore_numbers=underscore_numbers).pprint(object)

def pformat(object, indent=1, width=80, depth=None, *, compact=False, sort_dicts=True, underscore_numbers=False):
    """Return what pprint would write, without the last newline."""
    return PrettyPrinter(indent, width, depth, compact=compact, sort_dicts=sort_dicts,
                         underscore_numbers=underscore_numbers).pformat(object)

def pp(object, *args, sort_dicts=False, **kwargs):
    """Like pprint, but dicts keep their order."""
    pprint(object, *args, sort_dicts=sort_dicts, **kwargs)

def saferepr(object):
    """Return a repr that names each container which holds itself."""
    return PrettyPrinter()._safe_repr(object, {}, None, 0)[0]

def isreadable(object):
    """Report whether eval could rebuild an object from its saferepr."""
    return PrettyPrinter().isreadable(object)

def isrecursive(object):
    """Report whether an object holds itself."""
    return PrettyPrinter().isrecursive(object)

class _safe_key:
    """A sort key under which objects that have no order go by their types."""
    __slots__ = ["obj"]
    def __init__(self, obj): self.obj = obj
    def __lt__(self, other): ...

_builtin_scalars = frozenset({bool, bytearray, bytes, complex, float, str, type(None)})

def _safe_tuple(t): return _safe_key(t[0]), _safe_key(t[1])
def _recursion(object): return f"<Recursion on {type(object).__name__} with id={id(object)}>"

class PrettyPrinter:
    """The settings for printing. A subclass can override format to change how an object looks on one line."""
    def __init__(self, indent=1, width=80, depth=None, stream=None, *, compact=False, sort_dicts=True, underscore_numbers=False): ...
    def pprint(self, object): ...
    def pformat(self, object): ...
    def isreadable(self, object): return (found := self.format(object, {}, 0, 0))[1] and not found[2]
    def isrecursive(self, object): return self.format(object, {}, 0, 0)[2]
    def format(self, object, context, maxlevels, level):
        """Return an object on one line, whether eval could read that, and whether the object holds itself."""
        return self._safe_repr(object, context, maxlevels, level)

    # Packages override these, and call them from the functions that they add to _dispatch.
    def _safe_repr(self, object, context, maxlevels, level): ...
    def _repr(self, object, context, level): ...
    def _format(self, object, stream, indent, allowance, context, level): ...
    def _format_items(self, items, stream, indent, allowance, context, level): ...
    def _format_dict_items(self, items, stream, indent, allowance, context, level): ...
    def _format_namespace_items(self, items, stream, indent, allowance, context, level): ...

    def _pprint_bytearray(self, object, stream, indent, allowance, context, level): ...
    def _pprint_bytes(self, object, stream, indent, allowance, context, level): ...
    def _pprint_chain_map(self, object, stream, indent, allowance, context, level): ...
    def _pprint_counter(self, object, stream, indent, allowance, context, level): ...
    def _pprint_dataclass(self, object, stream, indent, allowance, context, level): ...
    def _pprint_default_dict(self, object, stream, indent, allowance, context, level): ...
    def _pprint_deque(self, object, stream, indent, allowance, context, level): ...
    def _pprint_dict(self, object, stream, indent, allowance, context, level): ...
    def _pprint_list(self, object, stream, indent, allowance, context, level): ...
    def _pprint_mappingproxy(self, object, stream, indent, allowance, context, level): ...
    def _pprint_ordered_dict(self, object, stream, indent, allowance, context, level): ...
    def _pprint_set(self, object, stream, indent, allowance, context, level): ...
    def _pprint_simplenamespace(self, object, stream, indent, allowance, context, level): ...
    def _pprint_str(self, object, stream, indent, allowance, context, level): ...
    def _pprint_tuple(self, object, stream, indent, allowance, context, level): ...
    def _pprint_user_dict(self, object, stream, indent, allowance, context, level):
        self._format(object.data, stream, indent, allowance, context, level - 1)
    _pprint_user_list = _pprint_user_string = _pprint_user_dict

    _dispatch = {cls.__repr__: layout for cls, layout in (
        (bytearray, _pprint_bytearray), (bytes, _pprint_bytes), (dict, _pprint_dict), (frozenset, _pprint_set),
        (list, _pprint_list), (set, _pprint_set), (str, _pprint_str), (tuple, _pprint_tuple),
        (_collections.ChainMap, _pprint_chain_map), (_collections.Counter, _pprint_counter),
        (_collections.OrderedDict, _pprint_ordered_dict), (_collections.UserDict, _pprint_user_dict),
        (_collections.UserList, _pprint_user_list), (_collections.UserString, _pprint_user_string),
        (_collections.defaultdict, _pprint_default_dict), (_collections.deque, _pprint_deque),
        (_types.MappingProxyType, _pprint_mappingproxy), (_types.SimpleNamespace, _pprint_simplenamespace))}
_own_steps.update({name: vars(PrettyPrinter)[name] for name in ("format", "_safe_repr", "_repr", "_format")})

_own_steps = {}  # as PrettyPrinter has them before any patch
