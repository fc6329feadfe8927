# Operations that have a short way for their commonest operands, on both sides of its bounds.
import codecs, collections, datetime, decimal, itertools, json, marshal, math, ntpath, pickle, posixpath, random, re, types, typing, zlib

random.seed(11)


def show(name, operation, inputs):
    results = []
    for value in inputs:
        try:
            results.append(operation(value))
        except (ValueError, ArithmeticError) as error:
            results.append(type(error).__name__)
    print(name, zlib.crc32(ascii(results).encode()))


EDGES = [2**bits + offset for bits in (0, 1, 32, 63, 64, 65, 96, 127, 128) for offset in (-1, 0, 1)]
WIDE = EDGES + [random.getrandbits(random.randrange(50, 130)) for _ in range(100)]
show("division", lambda p: (p[0] // p[1], p[0] % p[1]), itertools.product(WIDE, repeat=2))
context = decimal.Context(prec=45)
show("decimal division", lambda p: context.divmod(*p), itertools.product(WIDE[:60], repeat=2))
BITS = [decimal.Decimal(s) for s in ["0", "1", "1101", "1" * 28, "10" * 20, "1" * 70, "12", "-1", "1e1", "nan", "inf"]]
show("logic", lambda p: (p[0].logical_and(p[1]), p[0].logical_or(p[1]), p[0].logical_xor(p[1])), itertools.product(BITS, repeat=2))
show("invert", decimal.Decimal.logical_invert, BITS)
show("hash", lambda d: (hash(d), hash(d), hash(-d)), BITS[:-2])
show("comb", lambda p: math.comb(*p), itertools.product([*range(0, 80, 3), 2**16, 2**32 - 1, 2**32, 2**62], range(40)))
DIGITS = ["", "_", "0", "00", "0_0", "01", "1_", "_1", "1__1", "1_1", "z", "f_f", "9" * 18, "9" * 19, "1_" * 30 + "1", "1" * 30 + "x", "0" * 40]
show("int", lambda p: int(p[0] + p[1], p[2]), itertools.product(["", "-", "0x", "0b_"], DIGITS, [0, 2, 10, 16, 36]))
show("fromhex", float.fromhex, ["1", "-1.8", "+0X1P3", "--1", "0x", "1_0", "-inf", "", "0", "p1", "0x1p99999"])
FLOATS = [random.uniform(-9, 9) for _ in range(9)]
show("sumprod", lambda p: math.sumprod(*p), itertools.product([FLOATS, (*FLOATS[1:], 3), [1e308] * 9, FLOATS[1:]], repeat=2))
print(math.sumprod(both := iter(FLOATS[1:]), both))
BOUNDS = [None, -(2**63), -7, -1, 0, 3, 2**63 - 1, 2**70]
show("range", lambda p: (range(2, 30, 3)[slice(*p)], slice(*p).indices(5)), itertools.product(BOUNDS, repeat=3))
show("days", lambda n: datetime.date.fromordinal(n).toordinal() - n, [*range(1, 800), *range(1, 3652060, 997), 3652059])

for n in [*range(20), 63, 64, 65, 127, 128, 129, 400]:
    items = list(range(n))
    assert (mirror := items.copy()).reverse() or mirror == items[::-1]
    assert all(items < items[:i] + [n] + items[i + 1 :] != items for i in range(n)) and items <= items.copy()
    assert (items * 70)[-n:] == items and len(items * 70) == 70 * n

growing = [1, 2]
chained = itertools.chain(growing, (), "ab", (3,), [])
print(next(chained), growing.append(9), list(chained), growing.append(10), list(chained))

keywords = {"a": 1, "b": 2}
for made in dict(**keywords), vars(types.SimpleNamespace(**keywords)):
    made["c"] = 3
    print(made, keywords)

reference = typing.ForwardRef("Name")
print(eval(reference.__forward_code__, {"Name": 5}), reference.__forward_code__ is reference.__forward_code__)

PATHS = ["", "a", "/", "//", "a/", "\\b", "c:", "C:", "c:x", "d:/y", "//host", "//host/share", "\\\\HOST/share/z", "//?/UNC/h/s", "İ:"]
for module in ntpath, posixpath:
    show(module.__name__, lambda p: (module.join(*p), module.splitroot(p[0] + p[1])), itertools.product(PATHS, repeat=3))

shared = [[n] for n in range(300)]
for module in marshal, pickle:
    first, second, rest = module.loads(module.dumps((shared, shared[::-1], {str(n) * n: bytes(n) for n in range(140)})))
    print(all(a is b for a, b in zip(first, reversed(second))), zlib.crc32(repr(rest).encode()))
print(list(vars(wrapper := classmethod(show)))[:4], wrapper.__init__(len), wrapper.__name__)

show("json", json.loads, ["{%s}" % ",".join(f'"k{random.randrange(2 * n)}":{i}e-{n}' for i in range(n)) for n in [*range(20), 300]] + ["1e999"])
template = bytearray(b"<>")
for template[0] in b"abc":
    print(re.sub(b"x", template, b"xy"), re.sub("X", "-", "xX", flags=re.I * (template[0] & 1)))
for name in "utf-8", "utf-16":
    encoder, decoder = codecs.getincrementalencoder(name)(), codecs.getincrementaldecoder(name)()
    print(data := encoder.encode("é"), decoder.decode(data[:-1]), decoder.getstate(), encoder.reset(), decoder.reset(), decoder.getstate())

class Anything:
    def __eq__(self, other): return True
print([probe in [1, "a", None, Anything][:end] + [Anything()] * (end > 4) for probe in (None, object(), Anything) for end in (2, 4, 5)])
print(list(reversed(items)) == items[::-1], list(iter(items)) == items, {**dict.fromkeys(items), "a": 1, "b": 2}.popitem())
show("divmod", lambda p: divmod(*p), itertools.product([*WIDE[:40], -5], repeat=2))

Pair = collections.namedtuple("Pair", "a b")
class Aloof(Pair):
    __hash__, __eq__ = Pair.__hash__, lambda self, other: False
for make in Pair, Aloof:
    keys = [(make(b"ab" * n, (1.5, None, True, (n,))), n) for n in (2, 2, 3)]
    print(len(set(keys)), len(dict.fromkeys(key[0] for key in keys)), hash(keys[0]) == hash(keys[1]))

def counting(inner=()):
    yield from inner
    yield 1
def guarding():
    try: yield 1
    finally: print("closed")
for generator in counting(), counting(guarding()), guarding():
    print(next(generator), generator.close(), generator.gi_frame, next(generator, "ended"))
