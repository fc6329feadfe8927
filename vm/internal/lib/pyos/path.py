
import genericpath
import os
from genericpath import (ALLOW_MISSING, commonprefix, exists, getatime, getctime, getmtime, getsize, isdevdrive, isdir, isfile,
                         isjunction, islink, lexists, samefile, sameopenfile, samestat)

_shared = genericpath.__all__ + """abspath altsep basename commonpath curdir defpath devnull dirname expanduser expandvars extsep
    isabs ismount join normcase normpath pardir pathsep realpath relpath sep split splitdrive splitext splitroot
    supports_unicode_filenames""".split()

curdir, pardir, extsep = ".", "..", "."

def _get_sep(path): return sep.encode() if isinstance(path, bytes) else sep

def abspath(path):
    """Return a path behind the current folder, unless it is absolute, and normalized."""
    ...

def basename(p):
    """Return the second part of split."""
    ...

def commonpath(paths):
    """Return the deepest path that is, or is above, each of some paths."""
    ...

def dirname(p):
    """Return the first part of split."""
    ...

def expanduser(path):
    """Replace a leading ~ or ~user by that user's home, if it is known."""
    ...

def expandvars(path):
    """Replace $name and ${name} by the environment variable, if there is one."""
    ...

def isabs(s): ...
def ismount(path): ...
def join(a, *p):
    """Join paths. One that is absolute replaces those before it."""
    ...

def normcase(s): ...
def normpath(path):
    """Take out doubled separators, and the dots that need no look at the file system."""
    ...

def realpath(filename, *, strict=False):
    """Return an absolute path with no symbolic links. With strict, the file must exist."""
    ...

def relpath(path, start=None):
    """Return the way to a path from start, or else from the current folder."""
    ...

def split(p):
    """Split a path before its last name."""
    ...

def splitdrive(p): ...
def splitext(p):
    """Split a path before the last dot of its last name, unless only dots come before that."""
    ...

def splitroot(p):
    """Split a path into its drive, its root and the rest."""
    ...
