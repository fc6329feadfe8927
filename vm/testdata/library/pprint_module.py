import collections, dataclasses, pprint, types


@dataclasses.dataclass
class Point:
    name: str
    path: list
    hidden: int = dataclasses.field(default=0, repr=False)


loop = [1, 2]
loop.append({"again": loop})
samples = [
    {"b": list(range(12)), "a": {"nested": ("x" * 20,), 3: None}, None: {1.5, 2, 10**12}},
    "A sentence that is long enough,\nto be broken at its spaces: é.",
    [bytes(range(14)), bytearray(b"twelve bytes"), frozenset("abcdefgh"), ()],
    collections.OrderedDict(one=[1] * 8, two=2),
    collections.defaultdict(list, key=["value"] * 3),
    collections.Counter("abracadabra"),
    collections.deque(range(9), 20),
    collections.ChainMap({"first": 1}, {"second": "mapping"}),
    collections.UserList(["wrapped"] * 3),
    types.MappingProxyType({"read": "only", "and": "long enough"}),
    types.SimpleNamespace(width=100, names=["left", "right"]),
    Point("origin", [(0, 0), (1, 1), (2, 2)]),
]
for options in {"width": 24}, {"width": 30, "indent": 3, "compact": True, "sort_dicts": False, "underscore_numbers": True}:
    for sample in samples:
        pprint.pprint(sample, **options)

pprint.pp({"z": [[1], (2,)], "a": 1}, depth=2)
print(pprint.pformat(loop).replace(str(id(loop)), "ID"), pprint.isrecursive(loop), pprint.isreadable(loop))
print(pprint.saferepr({2: 1, 1: 2}), pprint.isreadable([1, "a"]), pprint.isreadable([len]))


class Hexadecimal(pprint.PrettyPrinter):
    def format(self, object, context, maxlevels, level):
        return (hex(object), True, False) if type(object) is int else super().format(object, context, maxlevels, level)


Hexadecimal(width=20).pprint({"numbers": [10, 255, 4096], 16: (1,)})
for options in {"indent": -1}, {"depth": 0}, {"width": 0}:
    try:
        pprint.PrettyPrinter(**options)
    except ValueError as error:
        print(error)
