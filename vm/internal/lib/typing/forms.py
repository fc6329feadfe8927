"""Type hints: the forms that annotations are written in, and ways to read them at run time."""

import collections
import operator
import sys
import types
from abc import ABCMeta, abstractmethod
from collections import defaultdict
from types import GenericAlias

class _Sentinel:
    __slots__ = ()
    def __repr__(self): return "<sentinel>"

_sentinel = _Sentinel()
_cleanups, _caches = [], {}

def _caller(depth=1, default="__main__"): return sys._getframemodulename(depth + 1) or default
def _is_dunder(attr): return attr.startswith("__") and attr.endswith("__")
def _is_typevar_like(x): return isinstance(x, (TypeVar, ParamSpec)) or _is_unpacked_typevartuple(x)
def _is_param_expr(arg): return arg is ... or isinstance(arg, (tuple, list, ParamSpec, _ConcatenateGenericAlias))
def _is_unpacked_typevartuple(x): ...
def _should_unflatten_callable_args(typ, args): ...
def _type_convert(arg, module=None, *, allow_special_forms=False): ...
def _type_check(arg, msg, is_argument=True, module=None, *, allow_special_forms=False): ...
def _type_repr(obj): ...
def _collect_type_parameters(args, *, enforce_default_ordering=True): ...
def _check_generic_specialization(cls, arguments): ...
def _unpack_args(*args): ...
def _deduplicate(params, *, unhashable_fallback=False): ...
def _remove_dups_flatten(parameters): ...
def _eval_type(t, globalns, localns, type_params=_sentinel, *, recursive_guard=frozenset()): ...
def _strip_annotations(t): ...

def _tp_cache(func=None, /, *, typed=False):
    """Remember the results of a subscription, unless its arguments cannot be hashed."""
    return (lambda func: _tp_cache(func, typed=typed)) if func is None else _wrap_cached(func, _new_cache(func, typed))

def _new_cache(func, typed): ...

def _wrap_cached(func, cache):
    def inner(*args, **kwds): ...
    return _like(inner, func)

def _item_cache(func):
    """_tp_cache for a subscription of one key, which needs no tuple and dict of its arguments."""
    return _wrap_cached_item(func, _new_cache(func, False))

def _wrap_cached_item(func, cache):
    def inner(self, key, /): ...
    return _like(inner, func)

def _like(inner, func):
    inner.__name__, inner.__qualname__, inner.__doc__, inner.__wrapped__ = func.__name__, func.__qualname__, func.__doc__, func
    return inner

# What the types of _typing leave to this module.
def _make_union(left, right): return Union[left, right]
def _typevar_subst(self, arg): ...
def _typevartuple_prepare_subst(self, alias, args): ...
def _paramspec_subst(self, arg): ...
def _paramspec_prepare_subst(self, alias, args): ...
@_item_cache
def _generic_class_getitem(cls, args): ...
def _generic_init_subclass(cls, *args, **kwargs): ...

class _Final:
    """Only this module may subclass what derives from this."""
    __slots__ = ("__weakref__",)
    def __init_subclass__(cls, /, *args, **kwds): ...

class _NotIterable:
    """Keeps iteration from falling back on __getitem__."""
    __slots__ = ()
    __iter__ = None

class _SpecialForm(_Final, _NotIterable, _root=True):
    __slots__ = ("_name", "__doc__", "_getitem")
    def __init__(self, getitem): self._getitem, self._name, self.__doc__ = getitem, getitem.__name__, getitem.__doc__
    def __getattr__(self, item): ...
    def __mro_entries__(self, bases): raise TypeError(f"Cannot subclass {self!r}")
    def __repr__(self): return "typing." + self._name
    def __reduce__(self): return self._name
    def __call__(self, *args, **kwds): raise TypeError(f"Cannot instantiate {self!r}")
    def __or__(self, other): return Union[self, other]
    def __ror__(self, other): return Union[other, self]
    def __instancecheck__(self, obj): raise TypeError(f"{self} cannot be used with isinstance()")
    def __subclasscheck__(self, cls): raise TypeError(f"{self} cannot be used with issubclass()")
    @_item_cache
    def __getitem__(self, parameters): return self._getitem(self, parameters)

class _TypedCacheSpecialForm(_SpecialForm, _root=True):
    """A form for which 1 and True are different arguments."""
    def __getitem__(self, parameters): return self._getitem(self, *(parameters if isinstance(parameters, tuple) else [parameters]))

class _AnyMeta(type):
    def __instancecheck__(self, obj): ...
    def __repr__(self): return "typing.Any" if self is Any else super().__repr__()

class Any(metaclass=_AnyMeta):
    """The type that is compatible with every other."""
    def __new__(cls, *args, **kwargs): ...

@_SpecialForm
def NoReturn(self, parameters):
    """The result of a function that never returns."""
    ...

@_SpecialForm
def Never(self, parameters):
    """The type that has no values."""
    ...

@_SpecialForm
def Self(self, parameters):
    """The type of self, in the annotations of a method."""
    ...

@_SpecialForm
def LiteralString(self, parameters):
    """The type of strs that are made only of literals."""
    ...

@_SpecialForm
def TypeAlias(self, parameters):
    """Marks an assignment as the definition of an alias."""
    ...

@_SpecialForm
def ClassVar(self, parameters):
    """Marks an attribute of the class, which instances do not set."""
    ...

@_SpecialForm
def Final(self, parameters):
    """Marks a name that is not assigned again or overridden."""
    ...

@_SpecialForm
def TypeGuard(self, parameters):
    """The result of a function that is true only if its argument has this type."""
    ...

@_SpecialForm
def TypeIs(self, parameters):
    """The result of a function that is true if, and only if, its argument has this type."""
    ...

@_SpecialForm
def Required(self, parameters):
    """Marks a key that a TypedDict must have."""
    ...

@_SpecialForm
def NotRequired(self, parameters):
    """Marks a key that a TypedDict may lack."""
    ...

@_SpecialForm
def ReadOnly(self, parameters):
    """Marks a key of a TypedDict that is not assigned to."""
    ...

@_SpecialForm
def Unpack(self, parameters):
    """Unpack[Ts] is *Ts."""
    ...

@_SpecialForm
def Union(self, parameters):
    """Union[X, Y] is X or Y."""
    ...

@_SpecialForm
def Optional(self, parameters):
    """Optional[X] is X or None."""
    return Union[_type_check(parameters, f"{self} requires a single type."), type(None)]

@_SpecialForm
def Concatenate(self, parameters):
    """The parameters of a callable: some types, and then a ParamSpec."""
    ...

@_TypedCacheSpecialForm
@_tp_cache(typed=True)
def Literal(self, *parameters):
    """The type of just these values."""
    ...

@_TypedCacheSpecialForm
@_tp_cache(typed=True)
def Annotated(self, *params):
    """Annotated[T, x, ...] is T, with metadata for other tools."""
    ...

class ForwardRef(_Final, _root=True):
    """An annotation in a str, to be evaluated later."""
    __slots__ = (
        "__forward_arg__", "_code", "__forward_evaluated__", "__forward_value__",
        "__forward_is_argument__", "__forward_is_class__", "__forward_module__",
    )
    def __init__(self, arg, is_argument=True, module=None, *, is_class=False): ...
    @property
    def __forward_code__(self): ...
    @__forward_code__.setter
    def __forward_code__(self, code): setattr(self, "_code", code)
    def _evaluate(self, globalns, localns, type_params=_sentinel, *, recursive_guard): ...
    def __eq__(self, other): ...
    def __hash__(self): return hash((self.__forward_arg__, self.__forward_module__))
    def __or__(self, other): return Union[self, other]
    def __ror__(self, other): return Union[other, self]
    def __repr__(self):
        module = "" if self.__forward_module__ is None else f", module={self.__forward_module__!r}"
        return f"ForwardRef({self.__forward_arg__!r}{module})"

class _BaseGenericAlias(_Final, _root=True):
    """Stands for its __origin__, to which it passes on all but special attributes."""
    def __init__(self, origin, *, inst=True, name=None): ...
    def __call__(self, *args, **kwargs): ...
    def __mro_entries__(self, bases): ...
    def __getattr__(self, attr): ...
    def __setattr__(self, attr, val): ...
    def __or__(self, right): return Union[self, right]
    def __ror__(self, left): return Union[left, self]
    def __instancecheck__(self, obj): return self.__subclasscheck__(type(obj))
    def __subclasscheck__(self, cls): raise TypeError("Subscripted generics cannot be used with class and instance checks")
    def __dir__(self): return list({*super().__dir__(), *(name for name in dir(self.__origin__) if not _is_dunder(name))})

class _GenericAlias(_BaseGenericAlias, _root=True):
    """A generic type or a special form, with arguments."""
    def __init__(self, origin, args, *, inst=True, name=None): ...
    def __eq__(self, other):
        return (self.__origin__, self.__args__) == (other.__origin__, other.__args__) if isinstance(other, _GenericAlias) else NotImplemented
    def __hash__(self): return hash((self.__origin__, self.__args__))
    @_item_cache
    def __getitem__(self, args): ...
    def copy_with(self, args): return self.__class__(self.__origin__, args, name=self._name, inst=self._inst)
    def __repr__(self): ...
    def __reduce__(self): ...
    def __mro_entries__(self, bases): ...
    def __iter__(self): yield Unpack[self]

class _SpecialGenericAlias(_NotIterable, _BaseGenericAlias, _root=True):
    """A name here, such as List, for a generic class from elsewhere."""
    def __init__(self, origin, nparams, *, inst=True, name=None, defaults=()): ...
    @_item_cache
    def __getitem__(self, params): ...
    def copy_with(self, params): return _GenericAlias(self.__origin__, params, name=self._name, inst=self._inst)
    def __repr__(self): return "typing." + self._name
    def __subclasscheck__(self, cls): ...
    def __reduce__(self): return self._name

class _DeprecatedGenericAlias(_SpecialGenericAlias, _root=True):
    def __instancecheck__(self, inst): ...

class _TupleType(_SpecialGenericAlias, _root=True):
    @_item_cache
    def __getitem__(self, params): ...

class _CallableType(_SpecialGenericAlias, _root=True):
    def copy_with(self, params): return _CallableGenericAlias(self.__origin__, params, name=self._name, inst=self._inst)
    def __getitem__(self, params): ...
    @_item_cache
    def __getitem_inner__(self, params): ...

class _CallableGenericAlias(_NotIterable, _GenericAlias, _root=True):
    def __repr__(self): ...
    def __reduce__(self): return operator.getitem, (Callable, get_args(self))

class _UnionGenericAlias(_NotIterable, _GenericAlias, _root=True):
    def copy_with(self, params): return Union[params]
    def __eq__(self, other): ...
    def __hash__(self): return hash(frozenset(self.__args__))
    def __repr__(self): ...
    def __instancecheck__(self, obj): return isinstance(obj, self.__args__)
    def __subclasscheck__(self, cls): return issubclass(cls, self.__args__)
    def __reduce__(self): return operator.getitem, (Union, self.__args__)

def _value_and_type_iter(parameters): return ((value, type(value)) for value in parameters)

class _LiteralGenericAlias(_GenericAlias, _root=True):
    def __eq__(self, other):
        return _typed_values(self) == _typed_values(other) if isinstance(other, _LiteralGenericAlias) else NotImplemented
    def __hash__(self): return hash(_typed_values(self))

def _typed_values(literal): return frozenset(_value_and_type_iter(literal.__args__))

class _ConcatenateGenericAlias(_GenericAlias, _root=True):
    def copy_with(self, params): ...

class _UnpackGenericAlias(_GenericAlias, _root=True):
    def __repr__(self): return f"typing.Unpack[{_type_repr(self.__args__[0])}]"
    def __getitem__(self, args): return args if self.__typing_is_unpacked_typevartuple__ else super().__getitem__(args)
    @property
    def __typing_unpacked_tuple_args__(self): ...
    @property
    def __typing_is_unpacked_typevartuple__(self): return isinstance(self.__args__[0], TypeVarTuple)

class _AnnotatedAlias(_NotIterable, _GenericAlias, _root=True):
    def __init__(self, origin, metadata): ...
    def copy_with(self, params): return _AnnotatedAlias(params[0], self.__metadata__)
    def __repr__(self): return f"typing.Annotated[{', '.join([_type_repr(self.__origin__), *map(repr, self.__metadata__)])}]"
    def __reduce__(self): return operator.getitem, (Annotated, (self.__origin__, *self.__metadata__))
    def __eq__(self, other):
        return (self.__origin__, self.__metadata__) == (other.__origin__, other.__metadata__) if isinstance(other, _AnnotatedAlias) else NotImplemented
    def __hash__(self): return hash((self.__origin__, self.__metadata__))
    def __getattr__(self, attr): return "Annotated" if attr in ("__name__", "__qualname__") else super().__getattr__(attr)
    def __mro_entries__(self, bases): return (self.__origin__,)
