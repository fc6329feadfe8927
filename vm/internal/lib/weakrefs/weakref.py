"""References, containers and finalizers that do not keep their objects alive."""

import atexit
import itertools
import sys
from _collections_abc import Mapping, MutableMapping, MutableSet
from _weakref import CallableProxyType, ProxyType, ReferenceType, _remove_dead_weakref, getweakrefcount, getweakrefs, proxy, ref
from _weakrefset import WeakSet
MutableSet.register(WeakSet)

__all__ = """ref proxy getweakrefcount getweakrefs WeakKeyDictionary ReferenceType ProxyType CallableProxyType ProxyTypes
    WeakValueDictionary WeakSet WeakMethod finalize""".split()

ProxyTypes = ProxyType, CallableProxyType

class WeakMethod(ref):
    """A reference to a bound method, which lasts as long as its object and its function do."""
    __slots__ = "_func_ref", "_meth_type", "_alive", "__weakref__"
    def __new__(cls, meth, callback=None): ...
    def __call__(self): ...
    def __eq__(self, other): ...
    def __ne__(self, other): return not self == other if isinstance(other, WeakMethod) else NotImplemented
    __hash__ = ref.__hash__

def _on_part_gone(holder, callback):
    def part_gone(part): ...
    return part_gone

class KeyedRef(ref):
    """A reference that knows its key in a WeakValueDictionary."""
    __slots__ = ("key",)
    def __new__(type, ob, callback, key): return ref.__new__(type, ob, callback)
    def __init__(self, ob, callback, key): self.key = key

def _absorb(mapping, other, keywords): ...
def _filled(mapping, *sources): ...
def _deepcopy(item, memo): ...

class _WeakDictionary(MutableMapping):
    def __len__(self): return len(self.data)
    def __repr__(self): return f"<{self.__class__.__name__} at {id(self):#x}>"
    def __iter__(self): return self.keys()
    def __copy__(self): return self.copy()
    def __ior__(self, other): return _filled(self, other)
    def __or__(self, other): return _filled(self.copy(), other) if isinstance(other, Mapping) else NotImplemented
    def __ror__(self, other): return _filled(self.__class__(), other, self) if isinstance(other, Mapping) else NotImplemented
    def clear(self): self.data.clear()
    def keys(self): return (key for key, _ in self.items())
    def values(self): return (value for _, value in self.items())

class WeakValueDictionary(_WeakDictionary):
    """A mapping that loses an entry when nothing else refers to its value."""
    def __init__(self, other=(), /, **kw):
        self.data = data = {}
        self._remove = lambda reference: _remove_dead_weakref(data, reference.key)
        self.update(other, **kw)
    def __getitem__(self, key): ...
    def __setitem__(self, key, value): ...
    def __delitem__(self, key): del self.data[key]
    def __contains__(self, key): ...
    def __deepcopy__(self, memo): return _filled(self.__class__(), ((_deepcopy(key, memo), value) for key, value in self.items()))
    def copy(self): return WeakValueDictionary(self.items())
    def get(self, key, default=None): ...
    def items(self):
        for key, reference in self.data.copy().items():
            if (value := reference()) is not None:
                yield key, value
    def pop(self, key, *args): ...
    def popitem(self): ...
    def setdefault(self, key, default=None): ...
    def update(self, other=None, /, **kwargs): _absorb(self, other, kwargs)
    def valuerefs(self):
        """Return a list of the references to the values, which may be dead by the time they are used."""
        return list(self.data.values())
    def itervaluerefs(self): yield from self.valuerefs()

class WeakKeyDictionary(_WeakDictionary):
    """A mapping that loses an entry when nothing else refers to its key."""
    def __init__(self, dict=None):
        self.data = data = {}
        self._remove = lambda reference: data.pop(reference, None)
        _absorb(self, dict, ())
    def __getitem__(self, key): return self.data[ref(key)]
    def __setitem__(self, key, value): self.data[ref(key, self._remove)] = value
    def __delitem__(self, key): del self.data[ref(key)]
    def __contains__(self, key): ...
    def __deepcopy__(self, memo): return _filled(self.__class__(), ((key, _deepcopy(value, memo)) for key, value in self.items()))
    def copy(self): return WeakKeyDictionary(self.items())
    def get(self, key, default=None): return self.data.get(ref(key), default)
    def items(self):
        for reference, value in self.data.copy().items():
            if (key := reference()) is not None:
                yield key, value
    def pop(self, key, *args): return self.data.pop(ref(key), *args)
    def popitem(self): ...
    def setdefault(self, key, default=None): return self.data.setdefault(ref(key, self._remove), default)
    def update(self, dict=None, /, **kwargs): _absorb(self, dict, kwargs)
    def keyrefs(self):
        """Return a list of the references to the keys, which may be dead by the time they are used."""
        return list(self.data)

class finalize:
    """A call that is made once: when its object is collected, when the finalizer is called, or at exit."""
    __slots__ = ()
    _registry, _index_iter = {}, itertools.count()
    _shutdown = _registered_with_atexit = False

    class _Info:
        __slots__ = "weakref", "func", "args", "kwargs", "atexit", "index"

    def __init__(self, obj, func, /, *args, **kwargs): ...
    def __call__(self, _=None): ...
    def __repr__(self): ...
    def peek(self):
        """Return (obj, func, args, kwargs), or None if the finalizer is dead."""
        ...
    def detach(self):
        """Like peek, and call the finalizer off."""
        ...
    @property
    def alive(self): return self in self._registry
    @property
    def atexit(self): return self.alive and self._registry[self].atexit
    @atexit.setter
    def atexit(self, value): ...
    @classmethod
    def _exitfunc(cls): ...
