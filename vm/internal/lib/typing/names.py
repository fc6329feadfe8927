T, KT, VT = TypeVar("T"), TypeVar("KT"), TypeVar("VT")
T_co, V_co, VT_co = (TypeVar(name, covariant=True) for name in ("T_co", "V_co", "VT_co"))
T_contra, CT_co = TypeVar("T_contra", contravariant=True), TypeVar("CT_co", covariant=True, bound=type)
AnyStr = TypeVar("AnyStr", bytes, str)

_alias = _SpecialGenericAlias

AsyncIterable = _alias(collections.abc.AsyncIterable, 1)
AsyncIterator = _alias(collections.abc.AsyncIterator, 1)
Awaitable = _alias(collections.abc.Awaitable, 1)
Collection = _alias(collections.abc.Collection, 1)
Container = _alias(collections.abc.Container, 1)
Coroutine = _alias(collections.abc.Coroutine, 3)
Hashable = _alias(collections.abc.Hashable, 0)
ItemsView = _alias(collections.abc.ItemsView, 2)
Iterable = _alias(collections.abc.Iterable, 1)
Iterator = _alias(collections.abc.Iterator, 1)
KeysView = _alias(collections.abc.KeysView, 1)
Mapping = _alias(collections.abc.Mapping, 2)
MappingView = _alias(collections.abc.MappingView, 1)
MutableMapping = _alias(collections.abc.MutableMapping, 2)
MutableSequence = _alias(collections.abc.MutableSequence, 1)
MutableSet = _alias(collections.abc.MutableSet, 1)
Reversible = _alias(collections.abc.Reversible, 1)
Sequence = _alias(collections.abc.Sequence, 1)
Sized = _alias(collections.abc.Sized, 0)
ValuesView = _alias(collections.abc.ValuesView, 1)
AbstractSet = _alias(collections.abc.Set, 1, name="AbstractSet")
AsyncGenerator = _alias(collections.abc.AsyncGenerator, 2, defaults=(types.NoneType,))
Generator = _alias(collections.abc.Generator, 3, defaults=(types.NoneType, types.NoneType))
ByteString = _DeprecatedGenericAlias(collections.abc.ByteString, 0)
Callable = _CallableType(collections.abc.Callable, 2)

Dict = _alias(dict, 2, inst=False, name="Dict")
FrozenSet = _alias(frozenset, 1, inst=False, name="FrozenSet")
List = _alias(list, 1, inst=False, name="List")
Set = _alias(set, 1, inst=False, name="Set")
Type = _alias(type, 1, inst=False, name="Type")
Tuple = _TupleType(tuple, -1, inst=False, name="Tuple")

ChainMap = _alias(collections.ChainMap, 2)
Counter = _alias(collections.Counter, 1)
DefaultDict = _alias(collections.defaultdict, 2, name="DefaultDict")
Deque = _alias(collections.deque, 1, name="Deque")
OrderedDict = _alias(collections.OrderedDict, 2)

def __getattr__(attr): ...

@runtime_checkable
class SupportsInt(Protocol):
    """What has __int__."""
    __slots__ = ()
    @abstractmethod
    def __int__(self) -> int: pass

@runtime_checkable
class SupportsFloat(Protocol):
    """What has __float__."""
    __slots__ = ()
    @abstractmethod
    def __float__(self) -> float: pass

@runtime_checkable
class SupportsComplex(Protocol):
    """What has __complex__."""
    __slots__ = ()
    @abstractmethod
    def __complex__(self) -> complex: pass

@runtime_checkable
class SupportsBytes(Protocol):
    """What has __bytes__."""
    __slots__ = ()
    @abstractmethod
    def __bytes__(self) -> bytes: pass

@runtime_checkable
class SupportsIndex(Protocol):
    """What has __index__."""
    __slots__ = ()
    @abstractmethod
    def __index__(self) -> int: pass

@runtime_checkable
class SupportsAbs[T](Protocol):
    """What has __abs__."""
    __slots__ = ()
    @abstractmethod
    def __abs__(self) -> T: pass

@runtime_checkable
class SupportsRound[T](Protocol):
    """What has __round__."""
    __slots__ = ()
    @abstractmethod
    def __round__(self, ndigits: int = 0) -> T: pass

class IO(Generic[AnyStr]):
    """A file, as open returns it."""
    __slots__ = ()
    @property
    @abstractmethod
    def mode(self) -> str: pass
    @property
    @abstractmethod
    def name(self) -> str: pass
    @property
    @abstractmethod
    def closed(self) -> bool: pass
    @abstractmethod
    def close(self) -> None: pass
    @abstractmethod
    def fileno(self) -> int: pass
    @abstractmethod
    def flush(self) -> None: pass
    @abstractmethod
    def isatty(self) -> bool: pass
    @abstractmethod
    def read(self, n: int = -1) -> AnyStr: pass
    @abstractmethod
    def readable(self) -> bool: pass
    @abstractmethod
    def readline(self, limit: int = -1) -> AnyStr: pass
    @abstractmethod
    def readlines(self, hint: int = -1) -> List[AnyStr]: pass
    @abstractmethod
    def seek(self, offset: int, whence: int = 0) -> int: pass
    @abstractmethod
    def seekable(self) -> bool: pass
    @abstractmethod
    def tell(self) -> int: pass
    @abstractmethod
    def truncate(self, size: int = None) -> int: pass
    @abstractmethod
    def writable(self) -> bool: pass
    @abstractmethod
    def write(self, s: AnyStr) -> int: pass
    @abstractmethod
    def writelines(self, lines: List[AnyStr]) -> None: pass
    @abstractmethod
    def __enter__(self) -> "IO[AnyStr]": pass
    @abstractmethod
    def __exit__(self, type, value, traceback) -> None: pass

class BinaryIO(IO[bytes]):
    """A file of bytes."""
    __slots__ = ()
    @abstractmethod
    def write(self, s: bytes | bytearray) -> int: pass
    @abstractmethod
    def __enter__(self) -> "BinaryIO": pass

class TextIO(IO[str]):
    """A file of text."""
    __slots__ = ()
    @property
    @abstractmethod
    def buffer(self) -> BinaryIO: pass
    @property
    @abstractmethod
    def encoding(self) -> str: pass
    @property
    @abstractmethod
    def errors(self) -> str | None: pass
    @property
    @abstractmethod
    def line_buffering(self) -> bool: pass
    @property
    @abstractmethod
    def newlines(self) -> Any: pass
    @abstractmethod
    def __enter__(self) -> "TextIO": pass

__all__ = """
    AbstractSet Annotated Any AnyStr AsyncContextManager AsyncGenerator AsyncIterable AsyncIterator Awaitable
    BinaryIO ByteString Callable ChainMap ClassVar Collection Concatenate Container ContextManager Coroutine Counter
    DefaultDict Deque Dict Final ForwardRef FrozenSet Generator Generic Hashable IO ItemsView Iterable Iterator
    KeysView List Literal LiteralString Mapping MappingView Match MutableMapping MutableSequence MutableSet
    NamedTuple Never NewType NoDefault NoReturn NotRequired Optional OrderedDict ParamSpec ParamSpecArgs
    ParamSpecKwargs Pattern Protocol ReadOnly Required Reversible Self Sequence Set Sized SupportsAbs SupportsBytes
    SupportsComplex SupportsFloat SupportsIndex SupportsInt SupportsRound TYPE_CHECKING Text TextIO Tuple Type
    TypeAlias TypeAliasType TypeGuard TypeIs TypeVar TypeVarTuple TypedDict Union Unpack ValuesView assert_never
    assert_type cast clear_overloads dataclass_transform final get_args get_origin get_overloads
    get_protocol_members get_type_hints is_protocol is_typeddict no_type_check no_type_check_decorator overload
    override reveal_type runtime_checkable
""".split()

def _rewrite_star_unpack(arg):  # inspect imports this
    return f"({arg},)[0]" if arg[:1] == "*" else arg
