"""The operating system's files, processes and environment."""

import abc, sys
import posix, posixpath as path
from posix import *
from posix import _exit
from _collections_abc import Mapping, MutableMapping
from posixpath import altsep, curdir, defpath, devnull, extsep, pardir, pathsep, sep

sys.modules["os.path"] = path
name, linesep = "posix", "\n"
SEEK_SET, SEEK_CUR, SEEK_END = 0, 1, 2
supports_bytes_environ = True
supports_dir_fd, supports_effective_ids = set(), set()
supports_fd, supports_follow_symlinks = {stat, truncate}, {stat}

class PathLike(abc.ABC):
    """An object that stands for a path."""
    __slots__ = ()
    __class_getitem__ = classmethod(type(list[int]))
    @abc.abstractmethod
    def __fspath__(self): raise NotImplementedError
    @classmethod
    def __subclasshook__(cls, subclass):
        return cls is PathLike and getattr(subclass, "__fspath__", None) is not None or NotImplemented

class _Environ(MutableMapping):
    """The environment, as str or as bytes. Both views hold the same dict of bytes."""
    def __init__(self, data, kind): self._data, self._kind = data, kind
    def __getitem__(self, key): ...
    def __setitem__(self, key, value): ...
    def __delitem__(self, key): ...
    def __iter__(self): return map(fsdecode if self._kind is str else bytes, list(self._data))
    def __len__(self): return len(self._data)
    def __repr__(self): return f"environ({self.copy()!r})"
    def __or__(self, other): return {**self, **other} if isinstance(other, Mapping) else NotImplemented
    def __ror__(self, other): return {**other, **self} if isinstance(other, Mapping) else NotImplemented
    def __ior__(self, other): return self.update(other) or self
    def copy(self): return dict(self)

environ, environb = _Environ(posix.environ, str), _Environ(posix.environ, bytes)

def getenv(key, default=None): return environ.get(key, default)
def getenvb(key, default=None): return environb.get(key, default)
def get_exec_path(env=None): return (environ if env is None else env).get("PATH", defpath).split(pathsep)
def process_cpu_count(): return cpu_count()
def fsencode(filename): ...
def fsdecode(filename): ...
def fdopen(fd, mode="r", buffering=-1, encoding=None, *args, **kwargs): ...

def makedirs(name, mode=0o777, exist_ok=False):
    """Make a folder, and those above it that are missing."""
    ...

def removedirs(name):
    """Remove a folder, and those above it that are then empty."""
    ...

def renames(old, new):
    """Rename, making and removing folders as makedirs and removedirs do."""
    ...

def _list_folder(top, onerror): ...

def walk(top, topdown=True, onerror=None, followlinks=False):
    """Yield (folder, subfolders, files) for each folder of a tree."""
    pending = [fspath(top)]
    while pending:
        item = pending.pop()
        if isinstance(item, tuple):
            yield item
        elif listing := _list_folder(item, onerror):
            if topdown:
                yield listing
            else:
                pending.append(listing)
            inner = [path.join(item, name) for name in reversed(listing[1])]
            pending += [folder for folder in inner if followlinks or not path.islink(folder)]

def execvpe(file, args, env): ...
def execvp(file, args): execvpe(file, args, environ)
def execl(file, *args): execv(file, args)
def execle(file, *args): execve(file, args[:-1], args[-1])
def execlp(file, *args): execvp(file, args)
def execlpe(file, *args): execvpe(file, args[:-1], args[-1])

__all__ = [key for key in globals() if key[0] != "_" and key not in ("abc", "sys", "posix", "Mapping", "MutableMapping")] + ["_exit"]
