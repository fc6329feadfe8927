"""Print what this CPython's compiler folds, for TestAgainstCPython.

    python record.py | gzip -n > 3.X.txt.gz

The first line lists the operands. Each later one holds the results of one
operation as its last operand varies, with "-" for those that are not folded.
"""

import ast
import dis
import itertools
import struct
import warnings

INF = float("inf")
NAN = float("nan")
REALS = [
    False, True, 0, 1, -1, 2, -7, 64, 127, 128, 205, 257, 4096, 2**53 + 1, 2**63 - 1, -(2**63), 2**64,
    -(3**70), 10**400, 0.0, -0.0, 0.1, 0.5, -1.0, 2.5, -3.0, 1e308, 5e-324, INF, -INF, -NAN,
]  # fmt: skip
COMPLEXES = [
    0j, complex(-0.0, -0.0), 1j, 3 + 0j, 1.5 - 2.25j, 0.3 + 4.7j, complex(1e308, 1e308),
    complex(0, INF), complex(INF, -INF), complex(-NAN, INF), complex(-NAN, -NAN),
]  # fmt: skip
OTHERS = [None, ..., "", "a", "é\ud800😀", b"", b"abc", (), (1,), ((1, 2, 3, 4),), (1, "a", None)]
VALUES = REALS + COMPLEXES + OTHERS
BINARY = "Add BitAnd FloorDiv LShift MatMult Mult Mod BitOr Pow RShift Sub Div BitXor".split()
UNARY = "Invert Not UAdd USub".split()


def spell(value: object) -> str:
    if isinstance(value, float):
        return "f" + struct.pack(">d", value).hex()
    if isinstance(value, complex):
        return "c" + struct.pack(">dd", value.real, value.imag).hex()
    if isinstance(value, str):
        return "s" + value.encode("utf-8", "surrogatepass").hex()
    if isinstance(value, bytes):
        return "b" + value.hex()
    if isinstance(value, tuple):
        return "(" + "".join(spell(item) + "," for item in value) + ")"
    return repr(value)


def folded(node: ast.expr) -> str:
    code = compile(ast.fix_missing_locations(ast.Expression(node)), "", "eval")
    if any(i.opname.startswith(("BINARY", "UNARY", "CALL")) for i in dis.get_instructions(code)):
        return "-"
    return spell(eval(code))


def main() -> None:
    warnings.simplefilter("ignore")
    nodes = list(map(ast.Constant, VALUES))
    print(*map(spell, VALUES))
    for name in UNARY:
        print(*(folded(ast.UnaryOp(getattr(ast, name)(), x)) for x in nodes))
    for name, x in itertools.product(BINARY, nodes):
        print(*(folded(ast.BinOp(x, getattr(ast, name)(), y)) for y in nodes))
    for x in nodes:
        print(*(folded(ast.Subscript(x, y, ast.Load())) for y in nodes))


if __name__ == "__main__":
    main()
