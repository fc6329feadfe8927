"""Record what each CPython makes of the cases in the *.cases files beside this script.

    python3 record.py PYTHON...

A case is a line that starts with ">>> ", and a quoted source. Below it, each result is
listed once, after the versions that give it. To add a case, write its first line and
run this with every target's interpreter.
"""

import ast
import json
import pathlib
import re
import subprocess
import sys
import tempfile
import warnings

PROMPT = ">>> "
POSITION = re.compile(r"lineno=(\d+), col_offset=(\d+), end_lineno=(\d+), end_col_offset=(\d+)")


def describe_error(error: Exception) -> str:
    if not isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error}"
    text = f"{type(error).__name__}: {error.msg}"
    if (error.lineno or 0) > 0:
        text += f" {error.lineno}:{error.offset}"
        if (error.end_lineno or 0) > 0 and (error.end_offset or 0) > 0:
            text += f"-{error.end_lineno}:{error.end_offset}"
    return text


def result(source: bytes, path: pathlib.Path) -> str:
    path.write_bytes(source)  # An error's columns depend on the line that is read from the file.
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            tree = ast.parse(source, str(path))
        except (SyntaxError, ValueError) as error:
            return describe_error(error)
    notes = sorted({f" [{w.category.__name__} {w.lineno} {w.message}]" for w in caught})
    dumps = [ast.dump(statement, include_attributes=True) for statement in tree.body]
    return POSITION.sub(r"\1:\2-\3:\4", "; ".join(dumps)) + "".join(notes)


def answer() -> None:
    """Write this interpreter's version and results for the quoted sources on standard input."""
    with tempfile.TemporaryDirectory() as folder:
        path = pathlib.Path(folder, "case.py")
        sources = [quoted[1:-1].encode().decode("unicode_escape").encode("latin-1") for quoted in json.load(sys.stdin)]
        json.dump(["%d.%d" % sys.version_info[:2], [result(source, path) for source in sources]], sys.stdout)


def record(path: pathlib.Path, pythons: list[str]) -> None:
    lines = [line for line in path.read_text("utf-8").split("\n")[:-1] if not line.startswith("3.")]
    cases = json.dumps([line.removeprefix(PROMPT) for line in lines if line.startswith(PROMPT)])
    runs = [json.loads(subprocess.check_output([python, __file__], input=cases, text=True)) for python in pythons]
    out: list[str] = []
    for line in lines:
        out.append(line)
        if line.startswith(PROMPT):
            versions: dict[str, list[str]] = {}
            for version, results in runs:
                versions.setdefault(results.pop(0), []).append(version)
            out += [f"{','.join(names)} {text}" for text, names in versions.items()]
    path.write_text("\n".join(out) + "\n", "utf-8")


if __name__ == "__main__":
    if len(sys.argv) == 1:
        answer()
    else:
        for file in pathlib.Path(__file__).parent.glob("*.cases"):
            record(file, sys.argv[1:])
