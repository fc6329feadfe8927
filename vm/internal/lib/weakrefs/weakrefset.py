"""The set of the weakref module."""

from _weakref import ref

__all__ = ["WeakSet"]

def _refs(items): return set(map(ref, items))

class WeakSet:
    """A set that loses an item when nothing else refers to it."""
    __class_getitem__ = classmethod(type(list[int]))

    def __init__(self, data=None): ...
    def __iter__(self):
        for reference in list(self.data):
            if (item := reference()) is not None:
                yield item
    def __len__(self): return len(self.data)
    def __contains__(self, item): ...
    def __repr__(self): return repr(self.data)
    def __reduce__(self): return self.__class__, (list(self),), self.__getstate__()

    def add(self, item): self.data.add(ref(item, self.data.discard))
    def clear(self): self.data.clear()
    def copy(self): return self.__class__(self)
    def discard(self, item): self.data.discard(ref(item))
    def pop(self): ...
    def remove(self, item): self.data.remove(ref(item))

    def update(self, other): ...
    def difference_update(self, other): self.data.difference_update(_refs(other))
    def intersection_update(self, other): self.data.difference_update(self.data - _refs(other))
    def symmetric_difference_update(self, other):
        self.data.symmetric_difference_update([ref(item, self.data.discard) for item in other])
    def __ior__(self, other): return self.update(other) or self
    def __isub__(self, other): return self.difference_update(other) or self
    def __iand__(self, other): return self.intersection_update(other) or self
    def __ixor__(self, other): return self.symmetric_difference_update(other) or self

    def union(self, other): return self.copy().__ior__(other)
    def difference(self, other): return self.copy().__isub__(other)
    def intersection(self, other): return self.__class__(item for item in other if item in self)
    def symmetric_difference(self, other): return self.copy().__ixor__(other)
    __or__, __sub__, __and__, __xor__ = union, difference, intersection, symmetric_difference

    def isdisjoint(self, other): return not self.intersection(other)
    def issubset(self, other): return self.data <= _refs(other)
    def issuperset(self, other): return self.data >= _refs(other)
    __le__, __ge__ = issubset, issuperset
    def __lt__(self, other): return self.data < _refs(other)
    def __gt__(self, other): return self.data > _refs(other)
    def __eq__(self, other): return self.data == _refs(other) if isinstance(other, self.__class__) else NotImplemented
