"""One of each kind of operand."""
import os.path as p


class A(dict):
    def m(self, a, /, b=-0.0, *rest, c: int = 2j, **options):
        x, y = a < b, a is not b
        try:
            with a as y:
                return super().m(f"{x!r:>{y}}", key=lambda: c)
        except KeyError:
            assert a not in {1, 2, 3}, "é\ud800"
        return +a[1:2], (1e309 - 1e309, b"\xff", 1 << 70, ...)

    squares = [n * n for n in p.sep]


async def each(source):
    async for item in source:
        yield item.upper()
