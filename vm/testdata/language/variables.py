# Locals, cells and globals, in the orders that registers could get wrong.
from outcomes import show


def swaps(a, b, c):
    a, b = b, a + b
    a, b, c = c, a, b
    x = y = a + (a := 10) + a
    a, a = 1, 2
    items = [0, 1, 2]
    items[a] += items[a - 1]
    items[0], items[1] = items[1], items[0]
    first, *middle, last = items + [c]
    return a, b, c, x, y, first, middle, last, 1 < a < 3, 0 < b < a, a and b, not a or c

def unbound(flag):
    if flag:
        x = 1
    return x

def deleted():
    x = 1
    for _ in range(2):
        print(x)
        del x

def cells():
    def read(): return value
    show(read)
    value = 1
    show(read)
    del value
    return read()

def shadowed(x):
    squares = [x * x for x in range(3)]
    try:
        [1 / y for y in (1, 0)]
    except ZeroDivisionError:
        pass
    return x, squares, sorted(locals()), [f() for f in [lambda: i for i in range(2)]]

show(lambda: swaps(1, 2, 3), lambda: unbound(1), lambda: unbound(0), deleted, cells, lambda: shadowed(7))

def length(): return len("abc")
for step in range(3):
    print(length())
    if step == 0:
        len = lambda text: "global"
    elif step == 1:
        del len

def unpack(value):
    a, b = value
def star(value):
    a, *b, c = value
show(lambda: missing, lambda: unpack(1), lambda: unpack([1]), lambda: unpack("abc"), lambda: star([1]), lambda: star(iter([])))

big = 2**63 - 1
show(lambda: [(n + 1, n - 1, -n, n * 2, n * n, n // 3, n % 3, n >> 1, n & 5, n << 1) for n in (big, -big - 1, -7, 2**31)],
     lambda: [(x < 1, x == x, x != x, x >= 1.0, 1 if x <= x else 0) for x in (float("nan"), 1.0, True)])
scope = {}
exec("a = 1\ndef f(): return a", scope)
show(scope["f"], lambda: eval("a + b", scope, {"b": 2}), lambda: eval(compile("1 +", "name", "eval")))
