"""Print how many tests of a module pass, then those that do not."""

import contextlib
import sys
import unittest

result = unittest.TestResult()
with contextlib.redirect_stdout(sys.stderr):
    unittest.defaultTestLoader.loadTestsFromName(sys.argv[1]).run(result)
failed = {getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors}
counted = result.testsRun - len(result.skipped)
print(counted - len(failed), "of", counted, *sorted(failed), sep=" ")
