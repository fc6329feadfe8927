"""Record the running CPython's .pyc of sample.py, and its listings, in this folder."""

import contextlib
import dis
import inspect
import io
import marshal
import os
import pathlib
import py_compile
import re
import sys
import types

FLAGS = {"C": "show_caches", "O": "show_offsets", "P": "show_positions", "S": "adaptive"}


def listing(code: types.CodeType, flags: str) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as text:
        dis.dis(code, **{FLAGS[flag]: True for flag in flags})
    return f"-- {flags or 'plain'} --\n" + re.sub(" at 0x[0-9a-f]+", "", text.getvalue())


def main() -> None:
    os.chdir(pathlib.Path(__file__).parent)
    version = "%d.%d" % sys.version_info[:2]
    mode = py_compile.PycInvalidationMode.CHECKED_HASH
    py_compile.compile("sample.py", f"{version}.pyc", invalidation_mode=mode, doraise=True)
    code = marshal.loads(pathlib.Path(f"{version}.pyc").read_bytes()[16:])
    known = inspect.signature(dis.dis).parameters
    flags = "".join(flag for flag, name in FLAGS.items() if name in known and (flag != "S" or "show_positions" in known))
    function = next(c for c in reversed(code.co_consts) if isinstance(c, types.CodeType))
    text = listing(code, "") + (listing(function, flags) if flags else "")
    pathlib.Path(f"{version}.txtar").write_text(text, encoding="utf-8")


main()
