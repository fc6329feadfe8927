"""Print the opcode schema of the CPython that runs this script.

    python3.13 dump.py > 3.13.ops
"""

import dis
import opcode
import sys
from collections.abc import Callable

# What a stack effect may depend on. The names are those of op.Term.
TERMS: dict[str, Callable[[int], int]] = {
    "arg": lambda arg: arg,
    "bit0": lambda arg: arg & 1,
    "bit2": lambda arg: arg >> 2 & 1,
    "bitcount": lambda arg: bin(arg & 15).count("1"),
    "bytesum": lambda arg: (arg & 255) + (arg >> 8),
    "three": lambda arg: int(arg == 3),
}
SAMPLES = [*range(17), 255, 258]
NEVER_COMPILED = ("INSTRUMENTED_", "ENTER_EXECUTOR", "EXIT_INIT_CHECK", "INTERPRETER_EXIT", "RESERVED", "TRACE_RECORD")

# 3.11's compiler has pseudo-instructions too, but its opcode module does not list them.
UNLISTED = """\
pseudo JUMP forward effect 0
pseudo JUMP_NO_INTERRUPT forward effect 0
pseudo POP_BLOCK none effect 0
pseudo POP_JUMP_IF_FALSE forward effect -1
pseudo POP_JUMP_IF_NONE forward effect -1
pseudo POP_JUMP_IF_NOT_NONE forward effect -1
pseudo POP_JUMP_IF_TRUE forward effect -1
pseudo SETUP_CLEANUP forward effect 0 jump 2
pseudo SETUP_FINALLY forward effect 0 jump 1
pseudo SETUP_WITH forward effect 0 jump 1"""


def takes_argument(number: int) -> bool:
    return number in dis.hasarg if hasattr(dis, "hasarg") else number >= dis.HAVE_ARGUMENT


def operand(name: str, number: int) -> str:
    if name.startswith("SETUP_") and number > 255:
        return "forward"
    if number in dis.hasjabs:
        return "absolute"
    if number in dis.hasjrel:
        return "backward" if "BACKWARD" in name or name == "END_ASYNC_FOR" else "forward"
    if name.count("_FAST") == 2:
        return "localpair"
    if name == "LOAD_CLOSURE" or "DEREF" in name or number in dis.hasfree:
        return "cell"
    kinds = {"const": dis.hasconst, "name": dis.hasname, "local": dis.haslocal, "compare": dis.hascompare}
    for kind, numbers in kinds.items():
        if number in numbers:
            return kind
    return "number" if takes_argument(number) else "none"


def name_shift(number: int) -> int:
    """How many flag bits stand below a name's index, found by asking dis to decode one."""
    sample = (lambda: None).__code__.replace(co_code=bytes([number, 4] + [0] * 32), co_names=tuple("abcde"))
    return {"e": 0, "c": 1, "b": 2}[next(dis.get_instructions(sample)).argval]


def caches(name: str, number: int) -> int:
    table = getattr(opcode, "_inline_cache_entries", {})
    if isinstance(table, list):
        return table[number] if number < len(table) else 0
    return table.get(name, 0)


def effect(name: str, number: int) -> str:
    def at(arg: int, jump: bool = False) -> int:
        return dis.stack_effect(number, arg if takes_argument(number) else None, jump=jump)

    base = at(0)
    text = f"effect {base}"
    if at(0, jump=True) != base:
        return f"{text} jump {at(0, jump=True)}"
    if all(at(arg) == base for arg in SAMPLES):
        return text
    for term, value in TERMS.items():
        for scale in (1, -1, -2):
            if all(at(arg) == base + scale * value(arg) for arg in SAMPLES):
                return f"{text} plus {scale} {term}"
    sys.exit(f"no formula fits the stack effect of {name}")


def tables() -> dict[str, list[str]]:
    def names(attribute: str) -> list[object]:
        return list(getattr(opcode, attribute, ()))

    return {
        "BinaryOps": [symbol for _, symbol in getattr(opcode, "_nb_ops", ())],
        "Intrinsics1": list(map(str, names("_intrinsic_1_descs"))),
        "Intrinsics2": list(map(str, names("_intrinsic_2_descs"))),
        "SpecialMethods": list(map(str, names("_special_method_names"))),
        "CommonConstants": [getattr(value, "__name__", repr(value)) for value in names("_common_constants")],
    }


def main() -> None:
    print("# CPython %d.%d.%d, as dump.py finds it." % sys.version_info[:3])
    for name, number in sorted(dis.opmap.items(), key=lambda item: item[1]):
        if name.startswith(NEVER_COMPILED):
            continue
        kind = operand(name, number)
        words = [str(number) if number < 256 else "pseudo", name, kind]
        if kind == "name" and number < 256 and name_shift(number):
            words.append(f"shift {name_shift(number)}")
        if caches(name, number):
            words.append(f"caches {caches(name, number)}")
        print(*words, effect(name, number))
    if "PRECALL" in dis.opmap:
        print(UNLISTED)
    for table, values in tables().items():
        if values:
            print("table", table, *(f'"{value}"' for value in values))


if __name__ == "__main__":
    main()
