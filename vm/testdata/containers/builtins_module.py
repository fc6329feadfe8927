from outcomes import check


class Sequence:
    def __len__(self): return 3
    def __getitem__(self, i): return "abc"[i]

class Writer:
    def __init__(self): self.calls = []
    def write(self, text): self.calls.append(text)
    def flush(self): self.calls.append("flush")

async def letters():
    yield "a"

async def drain():
    it = aiter(letters())
    return await anext(it, "none"), await anext(it, "none")

def returns():
    return 5
    yield


check(r'''
abs(-2), divmod(-7, 2), pow(2, 5), pow(2, -1, mod=7), round(2.5), round(1234, -2), round(number=1.25, ndigits=1)
round("a")
bin(-5), oct(8), hex(2**70), chr(233), ord("\U0001f600"), ord(b"a"), ascii("é"), format(5, "03"), format(1.5)
chr(-1)
ord("ab")
ord(1)
hex(1.0)
len(1)
sum([1, 2], 3), sum([0.1] * 10), sum([1e100, 1.0, -1e100]), sum([2**63 - 1, 1, 0.5]), sum([[1]], []), sum([True, 1j])
sum(["a"], "")
sum([1, "a"])
min(3, 1, 2), max("ab"), min([], default=0), max([1, -3], key=abs), min(1, 1.0), max(1.0, 1)
min([])
max()
max(1, 2, default=0)
min(1)
all([]), all([1, 0]), any([]), any([0, 2]), callable(len), callable(1)
list(enumerate("ab", 2**63 - 1)), list(zip("ab", range(9))), list(zip()), list(map(pow, [2, 3], [2, 2]))
list(filter(None, [0, 1])), list(filter(str.isupper, "aB")), list(reversed(Sequence())), list(Sequence())
list(zip("a", "ab", strict=True))
list(zip("a", "a", "", strict=True))
map(len)
reversed({1})
list(iter([1, 2, 0, 3].pop, 0)), next(iter([]), "end")
iter(1, 2)
next([])
next(returns())
enumerate("a").__reduce__()[1][1], zip(strict=True).__reduce__(), map(len, []).__reduce__()[1][0]
w = Writer(); setattr(w, "x", 1); getattr(w, "x"), hasattr(w, "y"), getattr(w, "y", 2), vars(w), delattr(w, "x"), dir(w)[-3:]
getattr(w, 1)
vars(1)
print(1, "a", sep="-", end="!", file=w, flush=True), w.calls
print(1, [2], None, "é", sep=None)
print(sep=1)
isinstance(1, (str, (int,))), issubclass(bool, int | str), isinstance(None, int | None)
drain().send(None)
aiter(1)
anext(1)
''')
