"""The classes of pathlib."""

import io
import ntpath
import os
import posixpath
from stat import S_IFBLK, S_IFCHR, S_IFDIR, S_IFIFO, S_IFLNK, S_IFREG, S_IFSOCK
from _collections_abc import Sequence

__all__ = ["UnsupportedOperation", "PurePath", "PurePosixPath", "PureWindowsPath", "Path", "PosixPath", "WindowsPath"]

class UnsupportedOperation(NotImplementedError):
    """An operation that this kind of path does not have."""

class _PathParents(Sequence):
    """The paths above a path, the nearest first."""
    __slots__ = ("_path",)
    def __init__(self, path): self._path = path
    def __repr__(self): return f"<{type(self._path).__name__}.parents>"
    def __len__(self): return len(self._path._tail)
    def __getitem__(self, idx): ...

class PurePath:
    """A path, and what can be said of it without the file system."""
    __slots__ = ("_str",)
    parser = posixpath

    def __new__(cls, *args, **kwargs): return object.__new__(PurePosixPath if cls is PurePath else cls)
    def __init__(self, *args): ...
    def __reduce__(self): return self.__class__, (self._str,)
    def __str__(self): return self._str
    def __fspath__(self): return str(self)
    def __bytes__(self): return os.fsencode(self)
    def __repr__(self): return f"{self.__class__.__name__}({self.as_posix()!r})"
    def __hash__(self): return hash(self._str if self.parser is posixpath else self._str.casefold())
    def __eq__(self, other):
        if type(other) is type(self) and self.parser is posixpath: return self._str == other._str
        ...
    def __lt__(self, other): ...
    def __le__(self, other): ...
    def __gt__(self, other): ...
    def __ge__(self, other): ...
    def __truediv__(self, key): ...
    def __rtruediv__(self, key): ...

    @property
    def drive(self): ...
    @property
    def root(self): ...
    @property
    def anchor(self): return self.drive + self.root
    @property
    def parts(self): ...
    @property
    def name(self): ...
    @property
    def stem(self): ...
    @property
    def suffix(self): ...
    @property
    def suffixes(self): return ["." + part for part in self.name.lstrip(".").split(".")[1:]] if self.suffix else []
    @property
    def parent(self): ...
    @property
    def parents(self): return _PathParents(self)

    def with_segments(self, *pathsegments):
        """Make a path of the same kind. A subclass overrides this to pass on what else it holds."""
        return type(self)(*pathsegments)
    def joinpath(self, *pathsegments): ...
    def with_name(self, name): ...
    def with_stem(self, stem): ...
    def with_suffix(self, suffix): ...
    def as_posix(self): return str(self).replace(self.parser.sep, "/")
    def as_uri(self): ...
    def is_absolute(self): return self.parser.isabs(self._str)
    def is_reserved(self): ...
    def is_relative_to(self, other, /, *_deprecated): ...
    def relative_to(self, other, /, *_deprecated, walk_up=False):
        """Return the way to this path from another. Only with walk_up may that go up."""
        ...
    def full_match(self, pattern, *, case_sensitive=None):
        """Report whether the whole path matches a pattern, in which ** is any number of names."""
        ...
    def match(self, path_pattern, *, case_sensitive=None):
        """Report whether the end of the path matches a pattern, or all of it if the pattern is absolute."""
        ...

    # Packages that subclass paths use these.
    @classmethod
    def _parse_path(cls, path): ...
    @classmethod
    def _format_parsed_parts(cls, drv, root, tail): ...
    def _from_parsed_parts(self, drv, root, tail): return self.with_segments(self._format_parsed_parts(drv, root, tail))
    def _from_parsed_string(self, path_str): ...
    @property
    def _tail(self): return self._parse_path(self._str)[2]
    @property
    def _raw_paths(self): return [self._str]
os.PathLike.register(PurePath)

class PurePosixPath(PurePath):
    """A pure path as Unix writes it."""
    __slots__ = ()
    parser = posixpath

class PureWindowsPath(PurePath):
    """A pure path as Windows writes it."""
    __slots__ = ()
    parser = ntpath

def _derive(path, segment): ...
def _kind(path, follow_symlinks): ...
def _name_of(path, module, lookup, number): ...

class Path(PurePath):
    """A path, and the file that it leads to."""
    __slots__ = ()

    def __new__(cls, *args, **kwargs): return object.__new__(PosixPath if cls is Path else cls)
    def __init__(self, *args, **kwargs): ...
    @classmethod
    def cwd(cls): return cls(os.getcwd())
    @classmethod
    def home(cls): return cls("~").expanduser()
    @classmethod
    def from_uri(cls, uri): ...
    def absolute(self): return self if self.is_absolute() else self.with_segments(os.getcwd(), self)
    def expanduser(self): ...
    def resolve(self, strict=False): return _derive(self, os.path.realpath(self, strict=strict))
    def readlink(self): return _derive(self, os.readlink(self))

    def stat(self, *, follow_symlinks=True): return os.stat(self, follow_symlinks=follow_symlinks)
    _own_stat = stat
    def lstat(self): return self.stat(follow_symlinks=False)
    def exists(self, *, follow_symlinks=True): return _kind(self, follow_symlinks) is not None
    def is_dir(self, *, follow_symlinks=True): return _kind(self, follow_symlinks) == S_IFDIR
    def is_file(self, *, follow_symlinks=True): return _kind(self, follow_symlinks) == S_IFREG
    def is_symlink(self): return _kind(self, False) == S_IFLNK
    def is_block_device(self): return _kind(self, True) == S_IFBLK
    def is_char_device(self): return _kind(self, True) == S_IFCHR
    def is_fifo(self): return _kind(self, True) == S_IFIFO
    def is_socket(self): return _kind(self, True) == S_IFSOCK
    def is_mount(self): return os.path.ismount(self)
    def is_junction(self): return self.parser.isjunction(self)
    def samefile(self, other_path):
        return os.path.samestat(self.stat(), (other_path if hasattr(other_path, "stat") else self.with_segments(other_path)).stat())
    def owner(self, *, follow_symlinks=True): return _name_of(self, "pwd", "getpwuid", self.stat(follow_symlinks=follow_symlinks).st_uid)
    def group(self, *, follow_symlinks=True): return _name_of(self, "grp", "getgrgid", self.stat(follow_symlinks=follow_symlinks).st_gid)

    def open(self, mode="r", buffering=-1, encoding=None, errors=None, newline=None):
        return io.open(self, mode, buffering, encoding if "b" in mode else io.text_encoding(encoding), errors, newline)
    def read_bytes(self):
        with self.open(mode="rb") as file: return file.read()
    def read_text(self, encoding=None, errors=None, newline=None):
        with self.open(mode="r", encoding=io.text_encoding(encoding), errors=errors, newline=newline) as file: return file.read()
    def write_bytes(self, data):
        with memoryview(data) as view, self.open(mode="wb") as file: return file.write(view)
    def write_text(self, data, encoding=None, errors=None, newline=None):
        if not isinstance(data, str): raise TypeError(f"data must be str, not {data.__class__.__name__}")
        with self.open(mode="w", encoding=io.text_encoding(encoding), errors=errors, newline=newline) as file: return file.write(data)

    def iterdir(self):
        """Yield the paths in a folder, in no particular order."""
        return map(self.joinpath, os.listdir(self))
    def glob(self, pattern, *, case_sensitive=None, recurse_symlinks=False):
        """Yield the paths below this one that match a pattern, in which ** is any number of folders."""
        ...
    def rglob(self, pattern, *, case_sensitive=None, recurse_symlinks=False):
        """Like glob, in this folder and in each one below it."""
        return self.glob(self.parser.join("**", pattern), case_sensitive=case_sensitive, recurse_symlinks=recurse_symlinks)
    def walk(self, top_down=True, on_error=None, follow_symlinks=False):
        """Like os.walk, but a link that is not followed counts as a file."""
        for folder, folders, files in os.walk(self, top_down, on_error, follow_symlinks or os._walk_symlinks_as_files):
            yield self._from_parsed_string(folder), folders, files

    def mkdir(self, mode=0o777, parents=False, exist_ok=False): ...
    def touch(self, mode=0o666, exist_ok=True): ...
    def unlink(self, missing_ok=False): ...
    def rmdir(self): os.rmdir(self)
    def chmod(self, mode, *, follow_symlinks=True): os.chmod(self, mode, follow_symlinks=follow_symlinks)
    def lchmod(self, mode): self.chmod(mode, follow_symlinks=False)
    def rename(self, target):
        os.rename(self, target)
        return _derive(self, target)
    def replace(self, target):
        os.replace(self, target)
        return _derive(self, target)
    def symlink_to(self, target, target_is_directory=False): os.symlink(target, self, target_is_directory)
    def hardlink_to(self, target): os.link(target, self)

class PosixPath(Path, PurePosixPath):
    """What Path makes."""
    __slots__ = ()

class WindowsPath(Path, PureWindowsPath):
    """A path of Windows, which cannot be made here."""
    __slots__ = ()
    def __new__(cls, *args, **kwargs): raise UnsupportedOperation(f"cannot instantiate {cls.__name__!r} on your system")
