"""Abstract base classes."""

def abstractmethod(funcobj):
    """Mark a method that a class must override before it can have instances."""
    ...

class abstractclassmethod(classmethod):
    """Deprecated: put classmethod over abstractmethod."""
    __isabstractmethod__ = True
    def __init__(self, callable): super().__init__(abstractmethod(callable))

class abstractstaticmethod(staticmethod):
    """Deprecated: put staticmethod over abstractmethod."""
    __isabstractmethod__ = True
    def __init__(self, callable): super().__init__(abstractmethod(callable))

class abstractproperty(property):
    """Deprecated: put property over abstractmethod."""
    __isabstractmethod__ = True

class ABCMeta(type):
    """The metaclass of abstract base classes, which can also adopt virtual subclasses."""
    def __new__(mcls, name, bases, namespace, /, **kwargs): ...
    def register(cls, subclass):
        """Adopt a class as a virtual subclass, and return it."""
        return _abc_register(cls, subclass)
    def __instancecheck__(cls, instance): return _abc_instancecheck(cls, instance)
    def __subclasscheck__(cls, subclass): return _abc_subclasscheck(cls, subclass)
    def _dump_registry(cls, file=None): ...
    def _abc_registry_clear(cls): _reset_registry(cls)
    def _abc_caches_clear(cls): _reset_caches(cls)

def update_abstractmethods(cls):
    """Work out again which methods of a class are abstract, and return the class."""
    ...

class ABC(metaclass=ABCMeta):
    """Inherit from this to make an abstract base class."""
    __slots__ = ()
