"""Tools for functions and other callables."""

from _thread import RLock
from abc import get_cache_token
from collections import namedtuple

__all__ = """update_wrapper wraps WRAPPER_ASSIGNMENTS WRAPPER_UPDATES total_ordering cache cmp_to_key lru_cache reduce
    partial partialmethod singledispatch singledispatchmethod cached_property""".split()

GenericAlias = type(list[int])
WRAPPER_ASSIGNMENTS = "__module__", "__name__", "__qualname__", "__doc__", "__annotations__", "__type_params__"
WRAPPER_UPDATES = ("__dict__",)

def update_wrapper(wrapper, wrapped, assigned=WRAPPER_ASSIGNMENTS, updated=WRAPPER_UPDATES):
    """Make wrapper look like wrapped, and return it."""
    ...

def wraps(wrapped, assigned=WRAPPER_ASSIGNMENTS, updated=WRAPPER_UPDATES):
    """Return a decorator that makes a function look like wrapped."""
    ...

def total_ordering(cls):
    """Give a class the comparisons that it lacks, from one that it has."""
    ...

def _derive(known, wanted):
    def comparison(self, other): ...
    return comparison

class partialmethod:
    """A method with some of its arguments filled in."""
    __class_getitem__ = classmethod(GenericAlias)
    def __init__(self, func, /, *args, **keywords): ...
    def __repr__(self): ...
    def __get__(self, obj, cls=None): ...
    def _make_unbound_method(self):
        def _method(cls_or_self, /, *args, **keywords): ...
        _method.__isabstractmethod__, _method.__partialmethod__ = self.__isabstractmethod__, self
        return _method
    @property
    def __isabstractmethod__(self): ...

def _unwrap_partial(func): ...
def _unwrap_partialmethod(func): ...

_CacheInfo = namedtuple("CacheInfo", "hits misses maxsize currsize")

def _make_key(args, kwds, typed, kwd_mark=(object(),)):
    """Return a hashable value that stands for the arguments of a call."""
    ...

def lru_cache(maxsize=128, typed=False):
    """Return a decorator that remembers the results of the last maxsize calls, or of all if that is None."""
    ...

def _caching(maxsize, typed):
    def cache_parameters(): return {"maxsize": maxsize, "typed": typed}
    def decorating_function(user_function): return _cached(user_function, maxsize, typed, cache_parameters)
    return decorating_function

def _cached(function, maxsize, typed, parameters): ...

def cache(user_function, /):
    """Remember every result of a function."""
    return _caching(None, False)(user_function)

class cached_property:
    """A property that is computed once, and then kept in the instance's __dict__."""
    __class_getitem__ = classmethod(GenericAlias)
    def __init__(self, func): ...
    def __set_name__(self, owner, name): ...
    def __get__(self, instance, owner=None): ...

def singledispatch(func):
    """Make a function that picks an implementation by the class of its first argument."""
    ...

def _dispatcher(name, registry, cache):
    def wrapper(*args, **kw): ...
    def dispatch(cls):
        """Return the implementation for a class."""
        ...
    def register(cls, func=None):
        """Add the implementation for a class, or for the annotation of the first parameter."""
        ...
    wrapper.dispatch, wrapper.register = dispatch, register
    return wrapper

def _registering(registry, cache, cls):
    def decorator(func): ...
    return decorator

def _c3_mro(cls, abcs=None): ...
def _compose_mro(cls, types): ...
def _find_impl(cls, registry): ...

class singledispatchmethod:
    """A method that picks an implementation by the class of its first argument."""
    def __init__(self, func): ...
    def register(self, cls, method=None):
        """Add the implementation for a class."""
        return self.dispatcher.register(cls, method)
    def __get__(self, obj, cls=None):
        def _method(*args, **kwargs): ...
        _method.__isabstractmethod__, _method.register = self.__isabstractmethod__, self.register
        return update_wrapper(_method, self.func)
    @property
    def __isabstractmethod__(self): ...
