"""Record sample.py as the running CPython compiles it. Run it here, with each pinned release."""

import py_compile
import sys

mode = py_compile.PycInvalidationMode.CHECKED_HASH
py_compile.compile("sample.py", f"sample.{sys.implementation.cache_tag}.bin", doraise=True, invalidation_mode=mode)
