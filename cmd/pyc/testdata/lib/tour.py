import argparse, asyncio, concurrent.futures, doctest, importlib.machinery, importlib.util, inspect, io, pickle, pkgutil
import socket, subprocess, sys, sysconfig, tempfile, threading, unittest, unittest.mock, zipfile


class Case(unittest.TestCase):
    def test_mock(self):
        with unittest.mock.patch("os.getcwd", return_value="here") as getcwd:
            self.assertEqual(getcwd(), "here")

    def test_wrong(self):
        self.assertEqual([1], [2])


def double(x: int = 1) -> int:
    """
    >>> double(2)
    4
    """
    return 2 * x


async def echo() -> bytes:
    left, right = socket.socketpair()
    reader, writer = await asyncio.open_connection(sock=left)
    with right:
        await asyncio.to_thread(right.sendall, b"line\n")
        line = await asyncio.wait_for(reader.readline(), 30)
    writer.close()
    return line


print(unittest.TextTestRunner(io.StringIO()).run(unittest.defaultTestLoader.loadTestsFromTestCase(Case)))
print(doctest.testmod(), inspect.signature(double), inspect.getsource(double).splitlines()[-1])
print(asyncio.run(echo()), pickle.loads(pickle.dumps(OSError(2, "gone", "f"))), sysconfig.get_python_version())
print(argparse.ArgumentParser().parse_known_args(["-x"]))
with concurrent.futures.ThreadPoolExecutor(3) as pool:
    print(list(pool.map(double, range(5))), threading.active_count() > 1)
child = subprocess.run([sys.executable, "-I", "-c", "import wave; print(input()); exit(3)"], input="hi", capture_output=True, text=True)
print(child.returncode, child.stdout, child.stderr)

with tempfile.TemporaryDirectory() as folder:
    with zipfile.ZipFile(folder + "/a.zip", "w") as archive:
        archive.writestr("zipped.py", "VALUE = 1")
    with open(folder + "/plain.py", "w") as file:
        file.write("VALUE = 2")
    sys.path += [folder + "/a.zip", folder]
    import plain, zipped
    print(zipped.VALUE, isinstance(plain.__loader__, importlib.machinery.SourceFileLoader), plain.__loader__.get_source("plain"))
    print([module.name for module in pkgutil.iter_modules([folder])], importlib.util.find_spec("json").name)

    # An archive needs no suffix, as a program or on the path.
    with zipfile.ZipFile(folder + "/app", "w", zipfile.ZIP_LZMA) as archive:
        archive.writestr("notes.txt", "packed" * 9)
        archive.writestr("deep/__init__.py", "VALUE = 3", zipfile.ZIP_DEFLATED)
        archive.writestr("__main__.py", "import deep; print(deep.VALUE)", zipfile.ZIP_STORED)
    sys.path.append(folder + "/app")
    print(importlib.import_module("deep").VALUE, subprocess.check_output([sys.executable, folder + "/app"]))
    print(zipfile.ZipFile(folder + "/app").read("notes.txt")[:12])

    with open(folder + "/pools.py", "w") as file:
        file.write("import multiprocessing as m\nif __name__ == '__main__':\n    with m.Pool(2) as p: print(p.map(abs, [-1, -2, 3]))")
    print(subprocess.check_output([sys.executable, folder + "/pools.py"]))

import plistlib
from xml.etree import ElementTree

print(ElementTree.fromstring("<a><b k='v'>t</b></a>").find("b").attrib, plistlib.loads(plistlib.dumps({"k": [1, b"x"]})))
print(inspect.signature(type("Bare", (), {})))

import _thread
import os

os.dup2(2, 57)
probe = [sys.executable, "-c", "import os; os.fstat(57)"]
print([subprocess.run(probe, close_fds=closes, capture_output=True).returncode for closes in (True, False)])
try:
    interrupter = threading.Thread(target=_thread.interrupt_main)
    interrupter.start()
    interrupter.join()
except KeyboardInterrupt:
    print("interrupted")

import bisect, functools, inspect, operator, re

for function in operator.add, bisect.insort, map, functools.partial, complex, re.sub, re.split, divmod:
    print(inspect.signature(function))
