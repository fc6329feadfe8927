"""Record what the running CPython says of a function's tables, in tables-3.X.json."""

import dis
import json
import pathlib
import sys
import warnings

# Long lines, long runs of one line and long gaps call for every form of entry.
SOURCE = (
    "def f(a):\n  try:\n    g(a,\n      b)" + "\n" * 300 + "    x = [" + "a, " * 28 + "a" + "+a" * 60 + "]\n"
    "  except E as e:\n    yield\n  while a:" + "\n" * 200 + "    a = 1\n"
)


def main() -> None:
    warnings.simplefilter("ignore")
    code = compile(SOURCE, "f.py", "exec").co_consts[0]
    instructions = [i for i in dis.get_instructions(code) if i.opname != "EXTENDED_ARG"]
    jumps = dis.hasjrel + dis.hasjabs
    record = {
        "Bytecode": code.co_code.hex(),
        "LineTable": code.co_linetable.hex(),
        "ExceptionTable": getattr(code, "co_exceptiontable", b"").hex(),
        "Lnotab": getattr(code, "co_lnotab", b"").hex(),
        "Lines": " ".join(f"{start}-{end}:{line}" for start, end, line in code.co_lines()),
        "Positions": " ".join(",".join(map(str, p)) for p in getattr(code, "co_positions", list)()),
        "Handlers": " ".join(",".join(map(str, e[:5])) for e in getattr(dis.Bytecode(code), "exception_entries", [])),
        "Instructions": " ".join(
            f"{i.offset}:{i.opname}:{i.arg or 0}:{i.argval if i.opcode in jumps else None}" for i in instructions
        ),
    }
    path = pathlib.Path(__file__).with_name("tables-%d.%d.json" % sys.version_info[:2])
    path.write_text(json.dumps(record, indent=0) + "\n")


main()
