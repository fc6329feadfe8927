from typing import *

from outcomes import check

T, P, Ts = TypeVar("T"), ParamSpec("P"), TypeVarTuple("Ts")

class Box(Generic[T]):
    item: "Optional[T]"
    count: ClassVar[Annotated[int, "meta"]]

class Row(NamedTuple):
    name: str
    size: int = 0
    def double(self): return self.size * 2

class Movie(TypedDict, total=False):
    title: Required[str]
    year: ReadOnly[int]

@runtime_checkable
class Closes(Protocol):
    def close(self): pass

class File:
    def close(self): pass

def function(a: "list[Box[int]]", b: None = None) -> List["Row"]: pass


check(r'''
List[int], Dict[str, T][int], Tuple[int, ...], Tuple[()], Callable[[int], str], Callable[..., T][int], Type[Any], Generator[int]
Union[int, str, int], Optional[int], Union[int], List[int] | None, Union[int, str] == str | int, Literal[1, True, 1]
Callable[Concatenate[int, P], T][[str], bytes], Tuple[T, Unpack[Ts]][int, str, bytes], Annotated[List[T], 1][int]
List[int, int]
List[ClassVar[int]]
List[int][int]
List()
Union[()]
isinstance([], List), issubclass(dict, Mapping)
isinstance([], List[int])
Box[int], Box[int]().__orig_class__, Box.__parameters__, get_origin(Box[int]), get_args(Callable[[int], str])
Box[int, int]
Generic[int]
get_type_hints(Box), get_type_hints(Box, include_extras=True)["count"], get_type_hints(function)
Row("a"), Row("a", 2).double(), Row._field_defaults, Row.__annotations__, NamedTuple("Pair", [("x", int)])(1)
Movie(title="t"), Movie.__required_keys__, Movie.__optional_keys__, Movie.__readonly_keys__, is_typeddict(Movie)
isinstance({}, Movie)
isinstance(File(), Closes), issubclass(int, Closes), isinstance(1, SupportsIndex), get_protocol_members(Closes)
Closes()
UserId = NewType("UserId", int); UserId, UserId(3), cast(int, "a"), final(File).__final__, Pattern[str]
overload(function)()
get_overloads(function) == [function]
''')
