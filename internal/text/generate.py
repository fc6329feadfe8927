"""Write this package's Unicode tables from what each CPython reports.

    python generate.py PYTHON3.10 PYTHON3.11 ... PYTHON3.15

Give the interpreters oldest first. Each is run to dump its own database, and
the last also supplies Unicode 3.2.0, which IDNA is defined on.
"""

import gzip
import pickle
import struct
import subprocess
import sys
import unicodedata
from collections.abc import Hashable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

CODE_POINTS = range(0x110000)
BLOCK = 128
# CPython files aliases and named sequences under private-use code points, and
# the namereplace error handler reveals their names.
HIDDEN_NAMES = range(0xF0000, 0xF1000)
HANGUL = range(0xAC00, 0xD7A4)  # decomposed by arithmetic
HERE = Path(__file__).parent


class Record(NamedTuple):
    """The properties of a character, in the order of Go's Char."""

    flags: int
    category: str
    bidirectional: str
    width: str
    combining: int
    digit: int
    numeric: float
    cases: tuple[int | str, ...]  # an offset, or several characters


class Database(NamedTuple):
    version: str
    records: list[Record]
    indexes: list[int]
    names: set[str]
    decompositions: set[str]


def number(table: dict[Any, int], key: Hashable) -> int:
    """Return the position of key in table, adding it if it is new."""
    return table.setdefault(key, len(table))


def describe(ucd: Any, char: str) -> Record:
    # Only the final-sigma rule shows which characters are cased or case-ignorable.
    cased = (char + "Σ").lower()[-1] == "ς"
    ignorable = not cased and ("A" + char + "Σ").lower()[-1] == "ς"
    flags = (
        char.isalpha(),
        ucd.decimal(char, None) is not None,
        ucd.digit(char, None) is not None,
        ucd.numeric(char, None) is not None,
        char.islower(),
        char.isupper(),
        char.istitle() and not char.isupper(),
        char.isspace(),
        char.isprintable(),
        char.isidentifier(),
        ("a" + char).isidentifier(),
        ignorable,
        ucd.mirrored(char),
    )
    mapped = char.lower(), char.upper(), char.title(), char.casefold()
    return Record(
        sum(flag << bit for bit, flag in enumerate(flags)),
        ucd.category(char),
        ucd.bidirectional(char),
        ucd.east_asian_width(char),
        ucd.combining(char),
        ucd.digit(char, 0),
        ucd.numeric(char, 0.0),
        tuple(ord(m) - ord(char) if len(m) == 1 else m for m in mapped),
    )


def name_lines(ucd: Any) -> Iterator[str]:
    """Yield NAME;KIND;CODES for names (n), aliases (a), sequences (s) and numbered ranges (r)."""
    ranges: list[tuple[str, int, int]] = []
    for code in CODE_POINTS:
        name = ucd.name(chr(code), "")
        prefix = name.removesuffix(f"{code:04X}")
        if prefix == name or not prefix.endswith("-"):
            if name:
                yield f"{name};n;{code:X}"
        elif ranges and ranges[-1][::2] == (prefix, code - 1):
            ranges[-1] = prefix, ranges[-1][1], code
        else:
            ranges.append((prefix, code, code))
    for prefix, first, last in ranges:
        yield f"{prefix};r;{first:X} {last:X}"
    for code in HIDDEN_NAMES if ucd is unicodedata else ():
        escape = chr(code).encode("ascii", "namereplace").decode()
        if escape.startswith("\\N{"):
            chars = ucd.lookup(escape[3:-1])
            codes = " ".join(f"{ord(c):X}" for c in chars)
            yield f"{escape[3:-1]};{'a' if len(chars) == 1 else 's'};{codes}"


def decomposition_lines(ucd: Any) -> Iterator[str]:
    """Yield CODE;KIND;DECOMPOSITION, where kind c marks the pairs that compose again."""
    for code in CODE_POINTS:
        char = chr(code)
        if (parts := ucd.decomposition(char)) and code not in HANGUL:
            composes = parts[0] != "<" and ucd.normalize("NFC", char) == char
            yield f"{code:X};{'c' if composes else 'd'};{parts}"


def dump(ucd: Any) -> Database:
    records: dict[Record, int] = {}
    indexes = [number(records, describe(ucd, chr(code))) for code in CODE_POINTS]
    names, decompositions = set(name_lines(ucd)), set(decomposition_lines(ucd))
    return Database(ucd.unidata_version, list(records), indexes, names, decompositions)


def ask(python: str, which: str) -> Database:
    result = subprocess.run([python, __file__, which], check=True, stdout=subprocess.PIPE)
    return pickle.loads(result.stdout)


def write_numbers(name: str, numbers: Iterable[int]) -> None:
    (HERE / "data" / name).write_bytes(b"".join(struct.pack("<H", n) for n in numbers))


def write_lines(name: str, versions: list[set[str]]) -> None:
    """Write each line once, followed by a bit mask of the versions that have it."""
    lines = (
        f"{line};{sum((line in lines) << bit for bit, lines in enumerate(versions)):X}\n"
        for line in sorted(set().union(*versions))
    )
    (HERE / "data" / name).write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


def go_record(record: Record, expansions: dict[str, int]) -> str:
    cases = ", ".join(
        str(case) if isinstance(case, int) else f"expands + {number(expansions, case)}"
        for case in record.cases
    )
    return (
        f'\t{{{record.flags:#x}, "{record.category}", "{record.bidirectional}", "{record.width}", '
        f"{record.combining}, {record.digit}, {record.numeric!r}, [4]rune{{{cases}}}}},\n"
    )


def write_tables(databases: list[Database]) -> None:
    # A class is a set of characters that no version tells apart.
    classes: dict[tuple[int, ...], int] = {}
    class_of = [number(classes, key) for key in zip(*(db.indexes for db in databases))]
    blocks: dict[tuple[int, ...], int] = {}
    write_numbers("blocks.bin", (number(blocks, tuple(class_of[i : i + BLOCK])) for i in CODE_POINTS[::BLOCK]))
    write_numbers("classes.bin", (index for block in blocks for index in block))
    records: dict[Record, int] = {}
    write_numbers(
        "chars.bin",
        (number(records, db.records[key[i]]) for key in classes for i, db in enumerate(databases)),
    )
    write_lines("names.txt.gz", [db.names for db in databases])
    write_lines("decompositions.txt.gz", [db.decompositions for db in databases])

    expansions: dict[str, int] = {}
    with open(HERE / "tables_gen.go", "w", encoding="ascii") as out:
        out.write("// Code generated by generate.py. DO NOT EDIT.\n\npackage text\n\n")
        out.write("var databases = [...]Database{\n")
        out.writelines(f'\t{{"{db.version}", {i}}},\n' for i, db in enumerate(databases))
        out.write("}\n\nvar chars = [...]Char{\n")
        out.writelines(go_record(record, expansions) for record in records)
        out.write("}\n\nvar expansions = [...]string{\n")
        out.writelines('\t"' + "".join(f"\\u{ord(c):04x}" for c in s) + '",\n' for s in expansions)
        out.write("}\n")


def main(args: list[str]) -> None:
    if args in (["--current"], ["--3.2.0"]):
        ucd = unicodedata if args == ["--current"] else unicodedata.ucd_3_2_0
        pickle.dump(dump(ucd), sys.stdout.buffer)
    elif args:
        write_tables([ask(args[-1], "--3.2.0"), *(ask(python, "--current") for python in args)])
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(sys.argv[1:])
