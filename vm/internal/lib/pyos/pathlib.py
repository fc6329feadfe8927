"""Paths as objects. The Windows flavours load from a CPython installation."""

import io, os, posixpath, stat

__all__ = ["PurePath", "PurePosixPath", "Path", "PosixPath", "UnsupportedOperation"]

class UnsupportedOperation(NotImplementedError):
    """An operation that this kind of path does not have."""

def _tidy(segments): ...
def _matches(path, pattern, case_sensitive): ...

class PurePath:
    """A path, and what can be said of it without the file system."""
    __slots__ = ("_text",)
    parser, drive = posixpath, ""

    def __new__(cls, *segments, **kwargs): return object.__new__({PurePath: PurePosixPath, Path: PosixPath}.get(cls, cls))
    def __init__(self, *segments): self._text = _tidy(segments)
    def __reduce__(self): return type(self), (self._text,)
    def __str__(self): return self._text
    def __fspath__(self): return self._text
    def __bytes__(self): return os.fsencode(self._text)
    def __repr__(self): return f"{type(self).__name__}({self._text!r})"
    def __hash__(self): return hash(self._text)
    def __eq__(self, other): return self._text == other._text if isinstance(other, PurePath) else NotImplemented
    def __lt__(self, other): return self._text.split("/") < other._text.split("/") if isinstance(other, PurePath) else NotImplemented
    def __le__(self, other): return self == other or self.__lt__(other)
    def __truediv__(self, key): return self.with_segments(self, key) if isinstance(key, (str, os.PathLike)) else NotImplemented
    def __rtruediv__(self, key): return self.with_segments(key, self) if isinstance(key, (str, os.PathLike)) else NotImplemented

    @property
    def root(self): return posixpath.splitroot(self._text)[1]
    anchor = root
    @property
    def parts(self): ...
    @property
    def name(self): return "" if self._text == "." else posixpath.basename(self._text)
    @property
    def suffix(self): ...
    @property
    def suffixes(self): return ["." + part for part in self.name.lstrip(".").split(".")[1:]] if self.suffix else []
    @property
    def stem(self): return self.name.removesuffix(self.suffix)
    @property
    def parent(self): return self.with_segments(posixpath.dirname(self._text))
    @property
    def parents(self): return tuple(self.with_segments(*self.parts[:n]) for n in reversed(range(bool(self.root), len(self.parts))))

    def with_segments(self, *pathsegments): return type(self)(*pathsegments)
    def joinpath(self, *pathsegments): return self.with_segments(self, *pathsegments)
    def with_name(self, name): ...
    def with_stem(self, stem): return self.with_name(stem and stem + self.suffix)
    def with_suffix(self, suffix): ...
    def as_posix(self): return self._text
    def as_uri(self): ...
    def is_absolute(self): return bool(self.root)
    def is_relative_to(self, other): return self.with_segments(other) in (self, *self.parents)
    def relative_to(self, other, /, *, walk_up=False): ...
    def full_match(self, pattern, *, case_sensitive=None): return _matches(self, self.with_segments(pattern), case_sensitive)
    def match(self, path_pattern, *, case_sensitive=None): ...

os.PathLike.register(PurePath)

class PurePosixPath(PurePath):
    __slots__ = ()

class Path(PurePath):
    """A path, and the file that it leads to."""
    __slots__ = ()

    @classmethod
    def cwd(cls): return cls(os.getcwd())
    @classmethod
    def home(cls): return cls("~").expanduser()
    def absolute(self): return self if self.root else self.with_segments(os.getcwd(), self)
    def expanduser(self): return self.with_segments(posixpath.expanduser(self._text))
    def resolve(self, strict=False): return self.with_segments(posixpath.realpath(self, strict=strict))
    def readlink(self): return self.with_segments(os.readlink(self))

    def stat(self, *, follow_symlinks=True): return os.stat(self, follow_symlinks=follow_symlinks)
    def lstat(self): return os.lstat(self)
    def _is(self, test, follow_symlinks=True):
        return self.exists(follow_symlinks=follow_symlinks) and test(self.stat(follow_symlinks=follow_symlinks).st_mode)
    def exists(self, *, follow_symlinks=True): return posixpath.exists(self) if follow_symlinks else posixpath.lexists(self)
    def is_dir(self, *, follow_symlinks=True): return self._is(stat.S_ISDIR, follow_symlinks)
    def is_file(self, *, follow_symlinks=True): return self._is(stat.S_ISREG, follow_symlinks)
    def is_symlink(self): return posixpath.islink(self)
    def is_block_device(self): return self._is(stat.S_ISBLK)
    def is_char_device(self): return self._is(stat.S_ISCHR)
    def is_fifo(self): return self._is(stat.S_ISFIFO)
    def is_socket(self): return self._is(stat.S_ISSOCK)
    def is_mount(self): return posixpath.ismount(self)
    def is_junction(self): return False
    def samefile(self, other_path): return posixpath.samefile(self, other_path)

    def open(self, mode="r", buffering=-1, encoding=None, errors=None, newline=None):
        return io.open(self, mode, buffering, encoding, errors, newline)
    def _use(self, opening, method, *args): ...
    def read_bytes(self): return self._use(("rb",), "read")
    def read_text(self, encoding=None, errors=None, newline=None): return self._use(("r", -1, encoding, errors, newline), "read")
    def write_bytes(self, data): return self._use(("wb",), "write", memoryview(data))
    def write_text(self, data, encoding=None, errors=None, newline=None):
        return self._use(("w", -1, encoding, errors, newline), "write", str.__str__(data))

    def iterdir(self): return (self / name for name in os.listdir(self))
    def _glob(self, pattern, case_sensitive, recurse_symlinks): ...
    def glob(self, pattern, *, case_sensitive=None, recurse_symlinks=False):
        return map(self.joinpath, self._glob(os.fspath(pattern), case_sensitive, recurse_symlinks))
    def rglob(self, pattern, **options): return self.glob(posixpath.join("**", pattern), **options)
    def walk(self, top_down=True, on_error=None, follow_symlinks=False):
        for folder, folders, files in os.walk(self, top_down, on_error, follow_symlinks):
            for link in [name for name in folders if not follow_symlinks and posixpath.islink(posixpath.join(folder, name))]:
                folders.remove(link)
                files.append(link)
            yield self.with_segments(folder), folders, files

    def mkdir(self, mode=0o777, parents=False, exist_ok=False):
        return None if exist_ok and self.is_dir() else os.makedirs(self, mode, exist_ok) if parents else os.mkdir(self, mode)
    def touch(self, mode=0o666, exist_ok=True):
        return os.utime(self) if exist_ok and self.exists() else os.close(os.open(self, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode))
    def chmod(self, mode, *, follow_symlinks=True): os.chmod(self, mode, follow_symlinks=follow_symlinks)
    def unlink(self, missing_ok=False): return None if missing_ok and not posixpath.lexists(self) else os.unlink(self)
    def rmdir(self): os.rmdir(self)
    def rename(self, target): return os.rename(self, target) or self.with_segments(target)
    def replace(self, target): return os.replace(self, target) or self.with_segments(target)
    def symlink_to(self, target, target_is_directory=False): os.symlink(target, self)
    def hardlink_to(self, target): os.link(target, self)

class PosixPath(Path, PurePosixPath):
    __slots__ = ()
