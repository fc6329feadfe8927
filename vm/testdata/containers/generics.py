# needs: 3.12
from _typing import ParamSpec, TypeAliasType, TypeVar, TypeVarTuple, NoDefault

from outcomes import check


def generic[T: Later, U: (int, str), *Ts, **P](): pass

type Pair[T] = tuple[T, T]

class Later: pass


check(r'''
list[int], dict[str, list[Later]], tuple[()], tuple[int, ...], type[int], list[[int, str]], [*tuple[int]]
a = list[int]; a.__origin__, a.__args__, a.__parameters__, a("ab"), a.__name__, a == list[int], a != list[str]
hash(a) == hash(list[int]), a.__mro_entries__(()), a.__reduce__()
a[int]
isinstance([], a)
int | str, None | int | int, int | int, list[int] | list[int] | None, (int | str) == (str | int)
hash(int | str) == hash(str | int), (int | None).__args__
int | 1
None | None
isinstance([], int | list[int])
T, U, Ts, P = generic.__type_params__; T, U, Ts, P, P.args, P.kwargs == P.kwargs
T.__bound__, U.__constraints__, T.__constraints__, T.__infer_variance__, T.__default__, T.has_default(), T.__module__
dict[T, list[U]].__parameters__, (list[T] | None).__parameters__
Pair, Pair.__value__, Pair.__type_params__, Pair[int], Pair | None, Pair.__module__
TypeAliasType("A", int)[int]
TypeVar("X", covariant=True), TypeVar("X", default=int).__default__, ParamSpec("Q"), TypeVarTuple("Xs").__module__
TypeVar("X", int)
TypeVar("X", covariant=True, contravariant=True)
type(NoDefault)() is NoDefault
''')
