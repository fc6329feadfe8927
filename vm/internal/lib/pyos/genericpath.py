"""What posixpath and ntpath share."""

import os
import stat

__all__ = """commonprefix exists getatime getctime getmtime getsize isdevdrive isdir isfile isjunction islink lexists
    samefile sameopenfile samestat ALLOW_MISSING""".split()

def _kind(status, path, follows): ...
def exists(path): return _kind(os.stat, path, True) is not None
def lexists(path): return _kind(os.lstat, path, False) is not None
def isdir(s): return _kind(os.stat, s, True) == stat.S_IFDIR
def isfile(path): return _kind(os.stat, path, True) == stat.S_IFREG
def islink(path): return _kind(os.lstat, path, False) == stat.S_IFLNK
def isjunction(path): return os.fspath(path) is None
def isdevdrive(path): return os.fspath(path) is None

def getatime(filename): return os.stat(filename).st_atime
def getctime(filename): return os.stat(filename).st_ctime
def getmtime(filename): return os.stat(filename).st_mtime
def getsize(filename): return os.stat(filename).st_size
def samestat(s1, s2): return s1.st_ino == s2.st_ino and s1.st_dev == s2.st_dev
def samefile(f1, f2): return samestat(os.stat(f1), os.stat(f2))
def sameopenfile(fp1, fp2): return samestat(os.fstat(fp1), os.fstat(fp2))

def commonprefix(m):
    """Return the longest start that some paths share, which may end inside a name."""
    ...

class _AllowMissing:
    """For realpath's strict: a missing file is no error, but any other failure is."""
    def __repr__(self): return "os.path.ALLOW_MISSING"
    def __reduce__(self): return "ALLOW_MISSING"

ALLOW_MISSING = _AllowMissing()
