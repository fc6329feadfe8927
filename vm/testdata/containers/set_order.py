"""The order of sets of ints after each operation, whatever has been taken out of them before."""
import random
import zlib

rnd = random.Random(3)
sums = {}
for _ in range(600):
    a = {rnd.randrange(-50, 300) for _ in range(rnd.randrange(40))}
    b = frozenset(rnd.randrange(100) for _ in range(rnd.randrange(40)))
    for key in list(a)[:: rnd.choice([1, 3])]:
        a.discard(key)
    results = {"-": [a - b, b - a], "|": [a | b, b | a], "&": [a & b], "^": [a ^ b, b ^ a], "copy": [a.copy(), set(b)]}
    for method in "union", "intersection", "difference", "symmetric_difference":
        results[method] = [getattr(a, method)(list(b))]
    for method, other in ("__ior__", b), ("__isub__", {1, 2, 3}), ("__ixor__", set(range(9))), ("__iand__", b):
        results[method] = [list(getattr(a, method)(other)), a and a.pop()]
    for name, result in results.items():
        sums[name] = zlib.crc32(repr(result).encode(), sums.get(name, 0))
print(*sums.items(), sep="\n")
