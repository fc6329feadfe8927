"""Abstract base classes for containers, iterators and awaitables."""

import sys
from _collections import deque as _deque
from abc import ABCMeta, abstractmethod
from types import AsyncGeneratorType as async_generator, CoroutineType as coroutine, GeneratorType as generator

__name__ = "collections.abc"
__all__ = """Awaitable Coroutine AsyncIterable AsyncIterator AsyncGenerator Hashable Iterable Iterator Generator
    Reversible Sized Container Callable Collection Set MutableSet Mapping MutableMapping MappingView KeysView
    ItemsView ValuesView Sequence MutableSequence ByteString Buffer""".split()

GenericAlias, EllipsisType, FunctionType = map(type, [list[int], Ellipsis, lambda: None])
mappingproxy, dict_keys, dict_values, dict_items = map(type, [vars(object), {}.keys(), {}.values(), {}.items()])
dict_keyiterator, dict_valueiterator, dict_itemiterator = (type(iter(view({}))) for view in (dict.keys, dict.values, dict.items))
bytes_iterator, bytearray_iterator, str_iterator = (type(iter(kind())) for kind in (bytes, bytearray, str))
list_iterator, set_iterator, tuple_iterator, zip_iterator = (type(iter(kind())) for kind in (list, set, tuple, zip))
list_reverseiterator, range_iterator, longrange_iterator = (type(iter(it)) for it in (reversed([]), range(0), range(1 << 99)))
framelocalsproxy = (lambda: type(sys._getframe().f_locals))()

def _adopt(cls, *builtins):
    """Register built-in types with cls. They include those of its subclasses, which may not have been made."""
    ...

def _check_methods(C, *methods):
    """Return True if the class C has all the methods, or else NotImplemented."""
    ...

def _recognize(name, *methods):
    """Make the __subclasshook__ by which the class with a name knows its kind by their methods."""
    def __subclasshook__(cls, C): ...
    return classmethod(__subclasshook__)

_generic = classmethod(GenericAlias)

class Hashable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _recognize("Hashable", "__hash__")
    @abstractmethod
    def __hash__(self): return 0

class Awaitable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _recognize("Awaitable", "__await__")
    __class_getitem__ = _generic
    @abstractmethod
    def __await__(self): yield

class Coroutine(Awaitable):
    __slots__ = ()
    __subclasshook__ = _recognize("Coroutine", "__await__", "send", "throw", "close")
    @abstractmethod
    def send(self, value): raise StopIteration
    @abstractmethod
    def throw(self, typ, val=None, tb=None): ...
    def close(self): ...

class AsyncIterable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _recognize("AsyncIterable", "__aiter__")
    __class_getitem__ = _generic
    @abstractmethod
    def __aiter__(self): return AsyncIterator()

class AsyncIterator(AsyncIterable):
    __slots__ = ()
    __subclasshook__ = _recognize("AsyncIterator", "__anext__", "__aiter__")
    @abstractmethod
    async def __anext__(self): raise StopAsyncIteration
    def __aiter__(self): return self

class AsyncGenerator(AsyncIterator):
    __slots__ = ()
    __subclasshook__ = _recognize("AsyncGenerator", "__aiter__", "__anext__", "asend", "athrow", "aclose")
    async def __anext__(self): return await self.asend(None)
    @abstractmethod
    async def asend(self, value): raise StopAsyncIteration
    @abstractmethod
    async def athrow(self, typ, val=None, tb=None): Generator.throw(self, typ, val, tb)
    async def aclose(self):
        try:
            await self.athrow(GeneratorExit)
        except (GeneratorExit, StopAsyncIteration):
            return
        raise RuntimeError("asynchronous generator ignored GeneratorExit")

class Iterable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _recognize("Iterable", "__iter__")
    __class_getitem__ = _generic
    @abstractmethod
    def __iter__(self): yield from ()

class Iterator(Iterable):
    __slots__ = ()
    __subclasshook__ = _recognize("Iterator", "__iter__", "__next__")
    @abstractmethod
    def __next__(self): raise StopIteration
    def __iter__(self): return self

class Reversible(Iterable):
    __slots__ = ()
    __subclasshook__ = _recognize("Reversible", "__reversed__", "__iter__")
    @abstractmethod
    def __reversed__(self): yield from ()
_adopt(Reversible, tuple, str, bytes, bytearray, memoryview)

class Generator(Iterator):
    __slots__ = ()
    __subclasshook__ = _recognize("Generator", "__iter__", "__next__", "send", "throw", "close")
    def __next__(self): return self.send(None)
    @abstractmethod
    def send(self, value): raise StopIteration
    @abstractmethod
    def throw(self, typ, val=None, tb=None): ...
    def close(self): ...

class Sized(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _recognize("Sized", "__len__")
    @abstractmethod
    def __len__(self): return 0

class Container(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _recognize("Container", "__contains__")
    __class_getitem__ = _generic
    @abstractmethod
    def __contains__(self, x): return False
_adopt(Container, dict_values, memoryview)

class Collection(Sized, Iterable, Container):
    __slots__ = ()
    __subclasshook__ = _recognize("Collection", "__len__", "__iter__", "__contains__")
_adopt(Collection, dict_values, memoryview)

class Buffer(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _recognize("Buffer", "__buffer__")
    @abstractmethod
    def __buffer__(self, flags: int, /) -> memoryview: raise NotImplementedError

class _CallableGenericAlias(GenericAlias):
    """Callable[[parameters], result], whose __args__ are the parameters and then the result."""
    __slots__ = ()
    def __new__(cls, origin, args): ...
    def __repr__(self): ...
    def __reduce__(self): ...
    def __getitem__(self, item): ...

class Callable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _recognize("Callable", "__call__")
    __class_getitem__ = classmethod(_CallableGenericAlias)
    @abstractmethod
    def __call__(self, *args, **kwds): return False

class Set(Collection):
    """A finite container of distinct items. Supply __contains__, __iter__ and __len__."""
    __slots__ = ()
    def __le__(self, other): ...
    def __lt__(self, other): ...
    def __gt__(self, other): ...
    def __ge__(self, other): ...
    def __eq__(self, other): ...
    @classmethod
    def _from_iterable(cls, it): return cls(it)
    def __and__(self, other): ...
    def __or__(self, other): ...
    def __sub__(self, other): ...
    def __rsub__(self, other): ...
    def __xor__(self, other): ...
    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__
    def isdisjoint(self, other): ...
    def _hash(self): ...
_adopt(Set, frozenset, set, dict_keys, dict_items)

class MutableSet(Set):
    """A set that can change. Supply add and discard too."""
    __slots__ = ()
    @abstractmethod
    def add(self, value): raise NotImplementedError
    @abstractmethod
    def discard(self, value): raise NotImplementedError
    def remove(self, value): ...
    def pop(self): ...
    def clear(self): ...
    def __ior__(self, it): ...
    def __iand__(self, it): ...
    def __ixor__(self, it): ...
    def __isub__(self, it): ...
_adopt(MutableSet, set)

class Mapping(Collection):
    """Keys with their values. Supply __getitem__, __iter__ and __len__."""
    __slots__ = ()
    __abc_tpflags__ = 1 << 6  # mapping patterns match it
    __reversed__ = None
    @abstractmethod
    def __getitem__(self, key): raise KeyError
    def get(self, key, default=None): ...
    def __contains__(self, key): ...
    def __eq__(self, other): ...
    def keys(self): return KeysView(self)
    def items(self): return ItemsView(self)
    def values(self): return ValuesView(self)
_adopt(Mapping, dict, mappingproxy, framelocalsproxy)

class MappingView(Sized):
    __slots__ = ("_mapping",)
    __class_getitem__ = _generic
    def __init__(self, mapping): self._mapping = mapping
    def __len__(self): return len(self._mapping)
    def __repr__(self): ...
_adopt(MappingView, dict_keys, dict_values, dict_items)

class KeysView(MappingView, Set):
    __slots__ = ()
    @classmethod
    def _from_iterable(cls, it): return set(it)
    def __contains__(self, key): return key in self._mapping
    def __iter__(self): yield from self._mapping
_adopt(KeysView, dict_keys)

class ItemsView(MappingView, Set):
    __slots__ = ()
    @classmethod
    def _from_iterable(cls, it): return set(it)
    def __contains__(self, item): ...
    def __iter__(self):
        for k in (source := self._mapping):
            yield k, source[k]
_adopt(ItemsView, dict_items)

class ValuesView(MappingView, Collection):
    __slots__ = ()
    def __contains__(self, value): ...
    def __iter__(self):
        for k in (source := self._mapping):
            yield source[k]
_adopt(ValuesView, dict_values)

_absent = object()

class MutableMapping(Mapping):
    """A mapping that can change. Supply __setitem__ and __delitem__ too."""
    __slots__ = ()
    __marker = _absent
    @abstractmethod
    def __setitem__(self, key, value): raise KeyError
    @abstractmethod
    def __delitem__(self, key): raise KeyError
    def pop(self, key, default=_absent): ...
    def popitem(self): ...
    def clear(self): ...
    def update(self, other=(), /, **kwds): ...
    def setdefault(self, key, default=None): ...
_adopt(MutableMapping, dict)

class Sequence(Reversible, Collection):
    """Items by position. Supply __getitem__ and __len__."""
    __slots__ = ()
    __abc_tpflags__ = 1 << 5  # sequence patterns match it
    @abstractmethod
    def __getitem__(self, index): raise IndexError
    def __iter__(self):
        try:
            for position in range(sys.maxsize):
                yield self[position]
        except IndexError:
            pass
    def __reversed__(self):
        for position in range(len(self) - 1, -1, -1):
            yield self[position]
    def __contains__(self, value): ...
    def index(self, value, start=0, stop=None): ...
    def count(self, value): ...
_adopt(Sequence, tuple, list, str, bytes, bytearray, range, memoryview, _deque)

class _DeprecateByteStringMeta(ABCMeta):
    def __new__(cls, name, bases, namespace, **kwargs): ...
    def __instancecheck__(cls, instance): ...

class ByteString(Sequence, metaclass=_DeprecateByteStringMeta):
    """Deprecated: bytes or bytearray."""
    __slots__ = ()
_adopt(ByteString, bytes, bytearray)

class MutableSequence(Sequence):
    """A sequence that can change. Supply __setitem__, __delitem__ and insert too."""
    __slots__ = ()
    @abstractmethod
    def __setitem__(self, index, value): raise IndexError
    @abstractmethod
    def __delitem__(self, index): raise IndexError
    @abstractmethod
    def insert(self, index, value): raise IndexError
    def append(self, value): ...
    def clear(self): ...
    def reverse(self): ...
    def extend(self, values): ...
    def pop(self, index=-1): ...
    def remove(self, value): ...
    def __iadd__(self, values): ...
_adopt(MutableSequence, list, bytearray, _deque)
