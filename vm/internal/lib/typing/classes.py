_PROTO_ALLOWLIST = {
    "collections.abc": [
        "AsyncIterable", "AsyncIterator", "Awaitable", "Buffer", "Callable", "Collection", "Container", "Hashable",
        "Iterable", "Iterator", "Reversible", "Sized",
    ],
    "contextlib": ["AbstractAsyncContextManager", "AbstractContextManager"],
}

# The attributes of a protocol class that are not its members.
EXCLUDED_ATTRIBUTES = frozenset("""
    __abstractmethods__ __annotate_func__ __annotations__ __annotations_cache__ __class_getitem__ __dict__ __doc__
    __firstlineno__ __init__ __match_args__ __module__ __new__ __non_callable_proto_members__ __orig_bases__
    __orig_class__ __parameters__ __protocol_attrs__ __slots__ __static_attributes__ __subclasshook__ __type_params__
    __weakref__ _is_protocol _is_runtime_protocol _MutableMapping__marker
""".split())

def _get_protocol_attrs(cls): ...
def _no_init_or_replace_init(self, *args, **kwargs): ...
def _allow_reckless_class_checks(depth=2): return _caller(depth) in ("abc", "functools", None)
@classmethod
def _proto_hook(cls, other): ...

class _ProtocolMeta(ABCMeta):
    def __new__(mcls, name, bases, namespace, /, **kwargs): ...
    def __init__(cls, *args, **kwargs): ...
    def __subclasscheck__(cls, other): ...
    def __instancecheck__(cls, instance): ...

class Protocol(Generic, metaclass=_ProtocolMeta):
    """The base of classes that describe what members an object has, whatever it derives from."""
    __slots__ = ()
    _is_protocol, _is_runtime_protocol = True, False
    def __init_subclass__(cls, *args, **kwargs): ...

def runtime_checkable(cls):
    """Let isinstance and issubclass test for the members of a protocol.

    >>> get_protocol_members(SupportsInt)
    frozenset({'__int__'})
    """
    ...

def is_protocol(tp, /):
    """Report whether tp is a protocol class.

    >>> is_protocol(SupportsInt), is_protocol(int)
    (True, False)
    """
    return isinstance(tp, type) and getattr(tp, "_is_protocol", False) and tp != Protocol

def get_protocol_members(tp, /):
    """Return the names of the members of a protocol."""
    ...

_prohibited = frozenset("__new__ __init__ __slots__ __getnewargs__ _fields _field_defaults _field_types _make _replace _asdict _source".split())
_special = frozenset(["__module__", "__name__", "__annotations__", "__annotate_func__", "__classdictcell__"])

def _make_nmtuple(name, types, module, defaults=()): ...

class NamedTupleMeta(type):
    def __new__(cls, typename, bases, ns): ...

def NamedTuple(typename, fields=_sentinel, /, **kwargs):
    """Make a named tuple whose fields have types. Subclass it, or call it with pairs of a name and a type."""
    ...
NamedTuple.__mro_entries__ = lambda bases: (_NamedTuple,)

_NamedTuple = type.__new__(NamedTupleMeta, "NamedTuple", (), {})

class _TypedDictMeta(type):
    def __new__(cls, name, bases, ns, total=True): ...
    __call__ = dict
    def __subclasscheck__(cls, other): raise TypeError("TypedDict does not support instance and class checks")
    __instancecheck__ = __subclasscheck__

def TypedDict(typename, fields=_sentinel, /, *, total=True):
    """Make the type of dicts with certain keys. Subclass it, or call it with a dict of the keys' types.

    >>> TypedDict("Song", {"title": str})(title="Hum")
    {'title': 'Hum'}
    """
    ...
TypedDict.__mro_entries__ = lambda bases: (_TypedDict,)

_TypedDict = type.__new__(_TypedDictMeta, "TypedDict", (), {})

def is_typeddict(tp):
    """Report whether tp was made by TypedDict.

    >>> is_typeddict(TypedDict("Empty", {})), is_typeddict(dict)
    (True, False)
    """
    return isinstance(tp, _TypedDictMeta)

class NewType:
    """A distinct name for a type. A call of it returns its argument."""
    __call__ = _idfunc
    def __init__(self, name, tp): ...
    def __mro_entries__(self, bases):
        supertype = self.__name__
        class Refusal:  # the message needs the name of the subclass, which only __init_subclass__ learns
            def __init_subclass__(cls):
                raise TypeError(
                    "Cannot subclass an instance of NewType. "
                    f"Perhaps you were looking for: `{cls.__name__} = NewType({cls.__name__!r}, {supertype})`"
                )
        return (Refusal,)
    def __repr__(self): return f"{self.__module__}.{self.__qualname__}"
    def __reduce__(self): return self.__qualname__
    def __or__(self, other): return Union[self, other]
    def __ror__(self, other): return Union[other, self]

TYPE_CHECKING, Text, _ASSERT_NEVER_REPR_MAX_LENGTH = False, str, 100
_overload_registry = defaultdict(lambda: defaultdict(dict))

def cast(typ, val):
    """Return val, which a type checker takes to be of type typ."""
    return val

def assert_type(val, typ, /):
    """Return val. A type checker confirms that it is of type typ."""
    return val

def assert_never(arg, /):
    """Fail. A type checker confirms that the call cannot be reached."""
    ...

def reveal_type(obj, /):
    """Print the type of obj to standard error, and return obj."""
    print(f"Runtime type is {type(obj).__name__!r}", file=sys.stderr)
    return obj

def get_type_hints(obj, globalns=None, localns=None, include_extras=False):
    """Return the annotations of a class, a function or a module, with forward references evaluated."""
    ...

def get_origin(tp):
    """Return what was subscripted to make tp, or None.

    >>> get_origin(List[int])
    <class 'list'>
    """
    ...

def get_args(tp):
    """Return the arguments of the subscription that made tp.

    >>> get_args(Literal[1, "a"])
    (1, 'a')
    """
    ...

def no_type_check(arg):
    """Mark the annotations of a function, or of a class and its methods, as not being types."""
    ...

def no_type_check_decorator(decorator):
    """Make a decorator apply no_type_check too."""
    import functools, warnings
    warnings._deprecated("typing.no_type_check_decorator", remove=(3, 15))
    return functools.wraps(decorator)(lambda *args, **kwds: no_type_check(decorator(*args, **kwds)))

def _overload_dummy(*args, **kwds):
    raise NotImplementedError(
        "You should not call an overloaded function. A series of @overload-decorated functions "
        "outside a stub module should always be followed by an implementation that is not @overload-ed."
    )

def overload(func):
    """Declare one signature of the function that is defined next."""
    ...

def get_overloads(func):
    """Return the overloads that were declared for a function."""
    func = getattr(func, "__func__", func)
    return list(_overload_registry.get(func.__module__, {}).get(func.__qualname__, {}).values())

def clear_overloads():
    """Forget all overloads."""
    _overload_registry.clear()

def final(f):
    """Mark a method that is not overridden, or a class that is not subclassed."""
    ...

def override(method, /):
    """Mark a method that overrides one of a base class."""
    ...

def dataclass_transform(*, eq_default=True, order_default=False, kw_only_default=False, frozen_default=False,
                        field_specifiers=(), **kwargs):
    """Mark a decorator or a class that does what dataclasses.dataclass does."""
    def decorator(cls_or_fn): ...
    return decorator
