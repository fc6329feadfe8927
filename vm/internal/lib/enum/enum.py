"""Enumerations: classes with a fixed set of named instances."""

import builtins as bltns
import sys
from types import DynamicClassAttribute, MappingProxyType

__all__ = [
    "EnumType", "EnumMeta", "EnumDict", "Enum", "IntEnum", "StrEnum", "Flag", "IntFlag", "ReprEnum",
    "auto", "unique", "property", "verify", "member", "nonmember",
    "FlagBoundary", "STRICT", "CONFORM", "EJECT", "KEEP", "EnumCheck", "CONTINUOUS", "NAMED_FLAGS", "UNIQUE",
    "global_flag_repr", "global_enum_repr", "global_str", "global_enum", "pickle_by_global_name", "pickle_by_enum_name",
]

class nonmember:
    """Keeps a value in the body of an enumeration from becoming a member."""
    def __init__(self, value): self.value = value

class member:
    """Makes a value in the body of an enumeration a member, whatever it is."""
    def __init__(self, value): self.value = value

class _Marker:
    def __init__(self, text): self.text = text
    def __repr__(self): return self.text

_not_given, _auto_null = _Marker("<not given>"), _Marker("_auto_null")

class auto:
    """Stands for the value that _generate_next_value_ gives."""
    def __init__(self, value=_auto_null): self.value = value
    def __repr__(self): return f"auto({self.value!r})"

def _is_descriptor(obj): ...
def _is_dunder(name): ...
def _is_sunder(name): ...
def _is_private(cls_name, name): ...
def _is_single_bit(num): return num != 0 and num & (num - 1) == 0
def _high_bit(value): return value.bit_length() - 1
def _iter_bits_lsb(num): yield from show_flag_values(num)
def _make_class_unpicklable(obj): ...
def _break_on_call_reduce(self, proto): raise TypeError(f"{self!r} cannot be pickled")

def show_flag_values(value):
    """Return the powers of two that add up to a value."""
    ...

def bin(num, max_bits=None):
    """Return a number in two's complement, with its sign bit set apart.

    >>> bin(-3)
    '0b1 01'
    """
    ...

class property(DynamicClassAttribute):
    """A property of members, whose name a member may have too."""
    member = _attr_type = _cls_type = None
    def __get__(self, instance, ownerclass=None): ...
    def __set__(self, instance, value): ...
    def __delete__(self, instance): ...
    def __set_name__(self, ownerclass, name): self.name, self.clsname = name, ownerclass.__name__

class _proto_member:
    """Holds the value of a member until there is a class to make it from."""
    def __init__(self, value): self.value = value
    def __set_name__(self, enum_class, member_name): ...

class EnumDict(dict):
    """The namespace of the body of an enumeration. It tells members from other names."""
    def __init__(self, cls_name=None): ...
    def __setitem__(self, key, value): ...
    def update(self, members, **more_members): ...
    @bltns.property
    def member_names(self): return list(self._member_names)

_EnumDict = EnumDict

class EnumType(type):
    """The metaclass of enumerations."""
    @classmethod
    def __prepare__(metacls, cls, bases, **kwds): ...
    def __new__(metacls, cls, bases, classdict, *, boundary=None, _simple=False, **kwds): ...
    def __bool__(cls): return True
    def __call__(cls, value, names=_not_given, *values, module=None, qualname=None, type=None, start=1, boundary=None):
        """Return the member with a value. If there are no members, make an enumeration from names."""
        ...
    def __contains__(cls, value):
        """Report whether value is a member, or the value of one."""
        ...
    def __delattr__(cls, attr): ...
    def __dir__(cls): ...
    def __getitem__(cls, name):
        """Return the member with a name."""
        return cls._member_map_[name]
    def __iter__(cls):
        """Iterate over the members in order, without aliases."""
        return (cls._member_map_[name] for name in cls._member_names_)
    def __len__(cls):
        """Return the number of members, without aliases."""
        return len(cls._member_names_)
    @bltns.property
    def __members__(cls):
        """The members by name, with aliases."""
        return MappingProxyType(cls._member_map_)
    def __repr__(cls): return f"<{'flag' if issubclass(cls, Flag) else 'enum'} {cls.__name__!r}>"
    def __reversed__(cls): return (cls._member_map_[name] for name in reversed(cls._member_names_))
    def __setattr__(cls, name, value): ...
    def _add_member_(cls, name, member): ...
    def _create_(cls, class_name, names, *, module=None, qualname=None, type=None, start=1, boundary=None): ...
    def _convert_(cls, name, module, filter, source=None, *, boundary=None, as_global=False): ...
    @classmethod
    def _check_for_existing_members_(mcls, class_name, bases): ...
    @classmethod
    def _get_mixins_(mcls, class_name, bases): ...
    @classmethod
    def _find_data_type_(mcls, class_name, bases): ...
    @classmethod
    def _find_data_repr_(mcls, class_name, bases): ...
    @classmethod
    def _find_new_(mcls, classdict, member_type, first_enum): ...
    @bltns.property
    def __signature__(cls): return _signature(cls)

EnumMeta = EnumType

def _signature(cls): ...

class Enum(metaclass=EnumType):
    """A set of named values. Subclass it, and each plain attribute becomes a member.

    >>> class Door(Enum):
    ...     SHUT = 0
    >>> Door(0)
    <Door.SHUT: 0>
    """
    def __new__(cls, value): ...
    def __init__(self, *args, **kwds): pass
    def _add_alias_(self, name): self.__class__._add_member_(name, self)
    def _add_value_alias_(self, value): ...
    @staticmethod
    def _generate_next_value_(name, start, count, last_values):
        """Return the value for auto(): start, or else one more than the greatest so far."""
        ...
    @classmethod
    def _missing_(cls, value): return None
    def __repr__(self): return f"<{self.__class__.__name__}.{self._name_}: {_value_repr(self)}>"
    def __str__(self): return f"{self.__class__.__name__}.{self._name_}"
    def __dir__(self): ...
    def __format__(self, format_spec): return str.__format__(str(self), format_spec)
    def __hash__(self): return hash(self._name_)
    def __reduce_ex__(self, proto): return self.__class__, (self._value_,)
    def __deepcopy__(self, memo): return self
    def __copy__(self): return self
    @property
    def name(self):
        """The name of the Enum member."""
        return self._name_
    @property
    def value(self):
        """The value of the Enum member."""
        return self._value_

def _value_repr(member): return (member.__class__._value_repr_ or repr)(member._value_)

def _dataclass_repr(self):
    return ", ".join(f"{name}={getattr(self, name)!r}" for name, field in self.__dataclass_fields__.items() if field.repr)

class ReprEnum(Enum):
    """An enumeration whose members print and format as their data type does."""

class IntEnum(int, ReprEnum):
    """An enumeration whose members are ints."""

class StrEnum(str, ReprEnum):
    """An enumeration whose members are strs."""
    def __new__(cls, *values): ...
    @staticmethod
    def _generate_next_value_(name, start, count, last_values):
        """Return the value for auto(): the name in lower case."""
        return name.lower()

def pickle_by_global_name(self, proto): return self.name
def pickle_by_enum_name(self, proto): return getattr, (self.__class__, self._name_)

_reduce_ex_by_global_name = pickle_by_global_name

class FlagBoundary(StrEnum):
    """What a Flag does with bits that no member has: fail, drop them, give an int, or keep them."""
    STRICT, CONFORM, EJECT, KEEP = "strict", "conform", "eject", "keep"

STRICT, CONFORM, EJECT, KEEP = FlagBoundary

class Flag(Enum, boundary=STRICT):
    """An enumeration whose members combine with the bitwise operators."""
    _numeric_repr_ = repr
    @staticmethod
    def _generate_next_value_(name, start, count, last_values):
        """Return the value for auto(): start, or else the next higher bit."""
        ...
    @classmethod
    def _iter_member_by_value_(cls, value):
        return (cls._value2member_map_.get(bit) for bit in show_flag_values(value & cls._flag_mask_))
    _iter_member_ = _iter_member_by_value_
    @classmethod
    def _iter_member_by_def_(cls, value):
        yield from sorted(cls._iter_member_by_value_(value), key=lambda member: member._sort_order_)
    @classmethod
    def _missing_(cls, value): ...
    def __contains__(self, other):
        """Report whether every flag of other is set."""
        ...
    def __iter__(self):
        """Iterate over the flags that are set."""
        yield from self._iter_member_(self._value_)
    def __len__(self): return self._value_.bit_count()
    def __repr__(self):
        return f"<{self.__class__.__name__}{'' if self._name_ is None else '.' + self._name_}: {_value_repr(self)}>"
    def __str__(self): return self.__class__.__name__ + (f"({self._value_!r})" if self._name_ is None else "." + self._name_)
    def __bool__(self): return bool(self._value_)
    def _get_value(self, flag): ...
    def __or__(self, other): ...
    def __and__(self, other): ...
    def __xor__(self, other): ...
    def __invert__(self): ...
    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

class IntFlag(int, ReprEnum, Flag, boundary=KEEP):
    """A Flag whose members are ints."""

def unique(enumeration):
    """Refuse an enumeration that has aliases."""
    ...

def global_enum_repr(self):
    """Show a member as an attribute of its module."""
    return f"{self.__class__.__module__.split('.')[-1]}.{self._name_}"

def global_flag_repr(self):
    """Show flags as attributes of their module."""
    ...

def global_str(self):
    """Show a member by its bare name."""
    return f"{self.__class__.__name__}({self._value_!r})" if self._name_ is None else self._name_

def global_enum(cls, update_str=False):
    """Put the members of an enumeration in its module, and have them print as if they came from there."""
    ...

def _simple_enum(etype=Enum, *, boundary=None, use_args=None):
    def convert_class(cls): ...
    return convert_class

def _test_simple_enum(checked_enum, simple_enum): ...

def _old_convert_(etype, name, module, filter, source=None, *, boundary=None): ...

class EnumCheck(StrEnum):
    """What verify can check."""
    CONTINUOUS = "no skipped integer values"
    NAMED_FLAGS = "multi-flag aliases may not contain unnamed flags"
    UNIQUE = "one name per value"

CONTINUOUS, NAMED_FLAGS, UNIQUE = EnumCheck

class verify:
    """A decorator that checks an enumeration."""
    def __init__(self, *checks): self.checks = checks
    def __call__(self, enumeration): ...

_stdlib_enums = IntEnum, StrEnum, IntFlag
