"""Classes whose __init__, __repr__ and comparisons are made from their annotations."""

import abc
import sys
import types

__all__ = [
    "dataclass", "field", "Field", "FrozenInstanceError", "InitVar", "KW_ONLY", "MISSING",
    "fields", "asdict", "astuple", "make_dataclass", "replace", "is_dataclass",
]

_FIELDS, _PARAMS, _POST_INIT_NAME = "__dataclass_fields__", "__dataclass_params__", "__post_init__"

class FrozenInstanceError(AttributeError):
    """A field of a frozen instance was set or deleted."""

class _MISSING_TYPE: pass
class _KW_ONLY_TYPE: pass

class _HAS_DEFAULT_FACTORY_CLASS:
    def __repr__(self): return "<factory>"

class _FIELD_BASE:
    def __init__(self, name): self.name = name
    def __repr__(self): return self.name

MISSING, KW_ONLY, _HAS_DEFAULT_FACTORY = _MISSING_TYPE(), _KW_ONLY_TYPE(), _HAS_DEFAULT_FACTORY_CLASS()
_FIELD, _FIELD_CLASSVAR, _FIELD_INITVAR = map(_FIELD_BASE, ["_FIELD", "_FIELD_CLASSVAR", "_FIELD_INITVAR"])
_EMPTY_METADATA = types.MappingProxyType({})

class InitVar:
    """InitVar[T] marks a parameter of __init__ that goes to __post_init__ and is not stored."""
    __slots__ = ("type",)
    def __init__(self, type): self.type = type
    def __repr__(self):
        return f"dataclasses.InitVar[{self.type.__name__ if isinstance(self.type, type) else repr(self.type)}]"
    def __class_getitem__(cls, type): return InitVar(type)

class Field:
    """One field of a dataclass. Make it with field()."""
    __slots__ = (
        "name", "type", "default", "default_factory", "repr", "hash", "init", "compare", "metadata", "kw_only", "_field_type",
    )
    __class_getitem__ = classmethod(types.GenericAlias)
    def __init__(self, default, default_factory, init, repr, hash, compare, metadata, kw_only): ...
    def __repr__(self): ...
    def __set_name__(self, owner, name): ...

class _DataclassParams:
    __slots__ = ("init", "repr", "eq", "order", "unsafe_hash", "frozen", "match_args", "kw_only", "slots", "weakref_slot")
    def __init__(self, init, repr, eq, order, unsafe_hash, frozen, match_args, kw_only, slots, weakref_slot): ...
    def __repr__(self): ...

def field(*, default=MISSING, default_factory=MISSING, init=True, repr=True, hash=None, compare=True, metadata=None,
          kw_only=MISSING):
    """Describe a field that needs more than a default value."""
    ...

def dataclass(cls=None, /, *, init=True, repr=True, eq=True, order=False, unsafe_hash=False, frozen=False,
              match_args=True, kw_only=False, slots=False, weakref_slot=False):
    """Give a class the special methods that its annotated fields call for."""
    def wrap(cls):
        return _process_class(cls, init, repr, eq, order, unsafe_hash, frozen, match_args, kw_only, slots, weakref_slot)
    return wrap if cls is None else wrap(cls)

def _process_class(cls, init, repr, eq, order, unsafe_hash, frozen, match_args, kw_only, slots, weakref_slot): ...

def _guard_repr(function):
    def __repr__(self): ...
    __repr__.__wrapped__ = function
    return __repr__

def _dataclass_getstate(self): return [getattr(self, f.name) for f in fields(self)]
def _dataclass_setstate(self, state): ...

def fields(class_or_instance):
    """Return the fields of a dataclass, without its ClassVars and InitVars."""
    ...

def _is_dataclass_instance(obj): return hasattr(type(obj), _FIELDS)

def is_dataclass(obj):
    """Report whether obj is a dataclass or an instance of one."""
    return hasattr(obj if isinstance(obj, type) else type(obj), _FIELDS)

def asdict(obj, *, dict_factory=dict):
    """Return a deep copy of an instance, with each dataclass in it as a dict."""
    ...

def astuple(obj, *, tuple_factory=tuple):
    """Return a deep copy of an instance, with each dataclass in it as a tuple."""
    ...

def make_dataclass(cls_name, fields, *, bases=(), namespace=None, init=True, repr=True, eq=True, order=False,
                   unsafe_hash=False, frozen=False, match_args=True, kw_only=False, slots=False, weakref_slot=False,
                   module=None):
    """Make a dataclass. Each field is a name, (name, type) or (name, type, default)."""
    ...

def replace(obj, /, **changes):
    """Return a new instance like obj, with other values for some fields."""
    ...

def _replace(self, /, **changes): ...
