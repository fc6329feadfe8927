"""The operating system's files, processes and environment."""

import abc
import posix
import posixpath as path
import stat as st
import sys
from _collections_abc import GenericAlias, Mapping, MutableMapping, _check_methods
from posix import _exit
from posixpath import altsep, curdir, defpath, devnull, extsep, pardir, pathsep, sep

def _export(): ...

_export()
sys.modules["os.path"] = path

def _get_exports_list(module): return list(getattr(module, "__all__", None) or (name for name in dir(module) if name[0] != "_"))

__all__ = _get_exports_list(posix) + """altsep curdir pardir sep pathsep linesep defpath name path devnull extsep SEEK_SET
    SEEK_CUR SEEK_END fsencode fsdecode get_exec_path fdopen _exit makedirs removedirs renames walk fwalk execl execle
    execlp execlpe execvp execvpe getenv getenvb environb supports_bytes_environ P_WAIT P_NOWAIT P_NOWAITO spawnv spawnve
    spawnvp spawnvpe spawnl spawnle spawnlp spawnlpe popen""".split()

name, linesep = "posix", "\n"
SEEK_SET, SEEK_CUR, SEEK_END = 0, 1, 2
P_WAIT, P_NOWAIT, P_NOWAITO = 0, 1, 1

def _supporting(feature): ...
supports_dir_fd = _supporting("dir_fd")
supports_effective_ids = _supporting("effective_ids")
supports_fd = _supporting("fd")
supports_follow_symlinks = _supporting("follow_symlinks")

class PathLike(abc.ABC):
    """An object that stands for a path."""
    __slots__ = ()
    __class_getitem__ = classmethod(GenericAlias)
    @abc.abstractmethod
    def __fspath__(self): raise NotImplementedError
    @classmethod
    def __subclasshook__(cls, subclass): return _check_methods(subclass, "__fspath__") if cls is PathLike else NotImplemented

_fspath = posix.fspath

def fsencode(filename):
    """Return a path as bytes."""
    ...

def fsdecode(filename):
    """Return a path as a str."""
    ...

def fdopen(fd, mode="r", buffering=-1, encoding=None, *args, **kwargs):
    """Like open, for a descriptor only."""
    ...

def process_cpu_count():
    """Return how many processors this process may use."""
    return len(sched_getaffinity(0)) if hasattr(posix, "sched_getaffinity") and _is_granted() else cpu_count()

def _is_granted(): ...

# The environment

class _Environ(MutableMapping):
    """The environment. Its views as str and as bytes hold the same dict."""
    def __init__(self, data, encodekey, decodekey, encodevalue, decodevalue):
        self._data, self.encodekey, self.decodekey, self.encodevalue, self.decodevalue = data, encodekey, decodekey, encodevalue, decodevalue
    def __getitem__(self, key): ...
    def __setitem__(self, key, value): ...
    def __delitem__(self, key): ...
    def __iter__(self): return map(self.decodekey, list(self._data))
    def __len__(self): return len(self._data)
    def __repr__(self): return f"environ({self.copy()!r})"
    def __or__(self, other): return {**self, **other} if isinstance(other, Mapping) else NotImplemented
    def __ror__(self, other): return {**other, **self} if isinstance(other, Mapping) else NotImplemented
    def __ior__(self, other): return self.update(other) or self
    def copy(self): return dict(self)
    def setdefault(self, key, value): return MutableMapping.setdefault(self, key, value)

def _encode(value): ...
def _check_bytes(value): ...

supports_bytes_environ = True
environb = _Environ(posix.environ, _check_bytes, bytes, _check_bytes, bytes)
environ = _Environ(posix.environ, _encode, fsdecode, _encode, fsdecode)

def getenv(key, default=None):
    """Return the value of an environment variable, or default."""
    return environ.get(key, default)

def getenvb(key, default=None):
    """Like getenv, in bytes."""
    return environb.get(key, default)

def get_exec_path(env=None):
    """Return the folders in which a program is looked for."""
    ...

# Trees of folders

def makedirs(name, mode=0o777, exist_ok=False):
    """Make a folder, and those above it that are missing."""
    ...

def removedirs(name):
    """Remove a folder, and those above it that are then empty."""
    ...

def renames(old, new):
    """Rename, making and removing folders as makedirs and removedirs do."""
    ...

_walk_symlinks_as_files = object()

def _list_folder(folder, onerror, followlinks): ...

def walk(top, topdown=True, onerror=None, followlinks=False):
    """Yield (folder, subfolders, files) for each folder of a tree. Top down, a change to subfolders steers the walk."""
    sys.audit("os.walk", top, topdown, onerror, followlinks)
    pending = [fspath(top)]
    while pending:
        item = pending.pop()
        if isinstance(item, tuple):
            yield item
        elif listing := _list_folder(item, onerror, followlinks):
            if topdown:
                yield listing
            else:
                pending.append(listing)
            inner = [path.join(item, name) for name in reversed(listing[1])]
            pending += [folder for folder in inner if followlinks or not path.islink(folder)]

def _open_folder(name, dir_fd, follow_symlinks, onerror, is_top): ...
def _reraise(error): raise error

def fwalk(top=".", topdown=True, onerror=None, *, follow_symlinks=False, dir_fd=None):
    """Like walk, with a fourth item: a descriptor of the folder, which lasts until the next step."""
    top = fspath(top)
    name_of = fsencode if isinstance(top, bytes) else str
    pending, opened = [(top, top, dir_fd)], []
    try:
        while pending:
            item = pending.pop()
            if item is None:
                close(opened.pop())
            elif len(item) == 4:
                yield item
            elif (fd := _open_folder(*item[1:], follow_symlinks, onerror, not opened)) is not None:
                opened.append(fd)
                pending.append(None)
                _, folders, files = _list_folder(fd, _reraise, True)
                listing = item[0], [*map(name_of, folders)], [*map(name_of, files)], fd
                if topdown:
                    yield listing
                else:
                    pending.append(listing)
                pending += [(path.join(item[0], name), name, fd) for name in reversed(listing[1])]
    finally:
        for fd in opened:
            close(fd)

# Programs. In their names, l takes the arguments one by one, p searches PATH, and e takes an environment.

def _execvpe(file, args, env=None): ...
def execvp(file, args): _execvpe(file, args)
def execvpe(file, args, env): _execvpe(file, args, env)
def execl(file, *args): execv(file, args)
def execle(file, *args): execve(file, args[:-1], args[-1])
def execlp(file, *args): execvp(file, args)
def execlpe(file, *args): execvpe(file, args[:-1], args[-1])

def _spawn(mode, file, args, env, searches): ...
def spawnv(mode, file, args): return _spawn(mode, file, args, None, False)
def spawnve(mode, file, args, env): return _spawn(mode, file, args, env, False)
def spawnvp(mode, file, args): return _spawn(mode, file, args, None, True)
def spawnvpe(mode, file, args, env): return _spawn(mode, file, args, env, True)
def spawnl(mode, file, *args): return spawnv(mode, file, args)
def spawnle(mode, file, *args): return spawnve(mode, file, args[:-1], args[-1])
def spawnlp(mode, file, *args): return spawnvp(mode, file, args)
def spawnlpe(mode, file, *args): return spawnvpe(mode, file, args[:-1], args[-1])

def popen(cmd, mode="r", buffering=-1):
    """Run a shell command, and return a file for its output or its input."""
    ...

class _wrap_close:
    """The file of popen. Its close waits for the command, and returns None or the status of a failure."""
    def __init__(self, stream, pid): self._stream, self._pid, self._status = stream, pid, None
    def __getattr__(self, name): return getattr(self._stream, name)
    def __iter__(self): return iter(self._stream)
    def __enter__(self): return self
    def __exit__(self, *args): self.close()
    def close(self): ...
