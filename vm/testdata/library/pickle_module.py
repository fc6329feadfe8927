import collections
import io
import pickle


class Point:
    def __init__(self, x, y):
        self.x, self.y = x, y

    def __repr__(self):
        return f"Point({self.x}, {self.y})"

    class Inner:
        __slots__ = ("a",)


class Keyed:
    def __new__(cls, *, key):
        self = super().__new__(cls)
        self.key = key
        return self

    def __getnewargs_ex__(self):
        return (), {"key": self.key}


scalars = [None, True, 0, 255, 256, -1, 65536, 2**31, -(2**63), 2**70, 1.5, "", "é\n\\\udc80", (), (1, 2), (1, 2, 3, 4), {1: [2]}]
for protocol in range(6):
    data = pickle.dumps(scalars, protocol)
    print(protocol, data, pickle.loads(data) == scalars)

others = [b"", b"\xff", bytearray(b"a"), {1, 2}, frozenset([3]), range(3), 1j, Point(1, 2), collections.OrderedDict(a=1), len, Point.Inner, type(None)]
for protocol in 3, 4, 5:
    data = pickle.dumps(others, protocol)
    print(protocol, pickle.loads(data))

inner = Point.Inner()
inner.a = inner
copy = pickle.loads(pickle.dumps(inner))
print(copy.a is copy, pickle.loads(pickle.dumps(Keyed(key=7))).key)
loop = ([],)
loop[0].append(loop)
for protocol in 0, 2:
    copy = pickle.loads(pickle.dumps(loop, protocol))
    print(copy[0][0] is copy)

large = [list(range(40000)), "x" * 100000, dict.fromkeys(range(2500))]
file = io.BytesIO()
pickle.dump(large, file)
pickle.dump("next", file, 0)
print(file.tell())
file.seek(0)
reader = io.BufferedReader(file)
print(pickle.load(reader) == large, pickle.load(reader), reader.read())


class Saver(pickle.Pickler):
    def persistent_id(self, obj):
        return "point" if isinstance(obj, Point) else None


class Loader(pickle.Unpickler):
    def persistent_load(self, name):
        return name.upper()

    def find_class(self, module, name):
        return f"{module}:{name}"


file = io.BytesIO()
Saver(file).dump([Point(0, 0), len])
print(Loader(io.BytesIO(file.getvalue())).load())

buffers = []
data = pickle.dumps(pickle.PickleBuffer(bytearray(b"ab")), 5, buffer_callback=buffers.append)
print(data, bytes(pickle.loads(data, buffers=buffers).raw()))

nested = []
for _ in range(100000):
    nested = [nested]
for bad in (lambda: 0), nested, (i for i in "a"):
    try:
        pickle.dumps(bad)
    except Exception as error:
        print(type(error).__name__)
for bad in b"", b"K", b"0.", b"(0e.", b"h\x05.", b"\xff", b"\x80\x09.", b"X\xff\xff\xff\x7f.", b"cbuiltins\nnothing\n.", b"K\x01)\x81.":
    try:
        pickle.loads(bad, fix_imports=False)
    except Exception as error:
        print(type(error).__name__, str(error)[:40])

edges = [sign * 2**bits + step for sign in (1, -1) for bits in (31, 39, 40, 55, 63, 64) for step in (-1, 0)]
colliding = {key: -key for key in [*range(0, 4096, 32), 1.0, 2**61 - 1]}
print(all(pickle.loads(pickle.dumps(value, protocol)) == value for value in (edges, colliding) for protocol in range(6)))
print(pickle.dumps(edges, 2).hex(), pickle.dumps(edges, 1))

# One call of dumps leaves nothing to the next, even if it fails or runs inside another.
class Nested:
    def __reduce__(self):
        return bytes, (pickle.dumps(shared),)


shared = ["once"]
try:
    pickle.dumps([shared, lambda: 0])
except pickle.PicklingError:
    print(pickle.dumps([shared, Nested(), shared], 4), pickle.dumps(shared, 4))
print(pickle.loads(b"\x80\x02}(" + b"".join(b"K%cK%c" % (key % 9, key) for key in range(12)) + b"u."))
