# needs: 3.12
from outcomes import show


def first[T: int, *Ts, **P](x: T, y: "text" = 1) -> list[T]: pass
class Box[T]:
    content: T
    class Inner: pass
    type Alias = Inner
type Pair[K] = tuple[K, K]

show(lambda: first.__type_params__, lambda: first.__annotations__, lambda: first.__type_params__[0].__bound__,
     lambda: (Box.__type_params__, Box.__annotations__, Box.Alias.__value__), lambda: Pair.__value__)
