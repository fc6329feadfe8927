"""The abstract classes of finders and loaders."""

from abc import ABCMeta, abstractmethod
from importlib import machinery, util

__all__ = "Loader MetaPathFinder PathEntryFinder ResourceLoader InspectLoader ExecutionLoader FileLoader SourceLoader".split()

class MetaPathFinder(metaclass=ABCMeta):
    """An entry of sys.meta_path. A subclass has find_spec(fullname, path, target=None)."""
    def invalidate_caches(self): pass
MetaPathFinder.register(machinery.BuiltinImporter)
MetaPathFinder.register(machinery.PathFinder)

class PathEntryFinder(metaclass=ABCMeta):
    """The finder for one entry of a path. A subclass has find_spec(fullname, target=None)."""
    def invalidate_caches(self): pass
PathEntryFinder.register(machinery.FileFinder)

class Loader(metaclass=ABCMeta):
    """Makes and runs modules. A subclass has exec_module(module)."""
    def create_module(self, spec): return None
    def load_module(self, fullname): ...
    @classmethod
    def __subclasshook__(cls, subclass): return cls is Loader and subclass in _OWN_LOADERS or NotImplemented

_OWN_LOADERS = machinery.BuiltinImporter, machinery.SourceFileLoader, machinery.SourcelessFileLoader

class ResourceLoader(Loader):
    """A loader that can read files."""
    @abstractmethod
    def get_data(self, path): raise OSError

class InspectLoader(Loader):
    """A loader that can supply a module's source and code."""
    @abstractmethod
    def get_source(self, fullname): raise ImportError
    def is_package(self, fullname): raise ImportError
    @staticmethod
    def source_to_code(data, path="<string>"): return compile(data, path, "exec", dont_inherit=True)
    def get_code(self, fullname): return None if (source := self.get_source(fullname)) is None else self.source_to_code(source)
    def exec_module(self, module): ...

class ExecutionLoader(InspectLoader):
    """An InspectLoader that knows each module's __file__."""
    @abstractmethod
    def get_filename(self, fullname): raise ImportError
    def get_code(self, fullname):
        return None if (source := self.get_source(fullname)) is None else self.source_to_code(source, self.get_filename(fullname))

class FileLoader(ResourceLoader, ExecutionLoader):
    """A loader of one file."""
    def __init__(self, fullname, path): self.name, self.path = fullname, path
    def get_filename(self, name=None): return self.path
    def get_data(self, path):
        with open(path, "rb") as file: return file.read()
FileLoader.register(machinery.SourceFileLoader)
FileLoader.register(machinery.SourcelessFileLoader)

class SourceLoader(ResourceLoader, ExecutionLoader):
    """A loader of source, which needs only get_filename and get_data."""
    def get_source(self, fullname): return util.decode_source(self.get_data(self.get_filename(fullname)))
    def get_code(self, fullname): return self.source_to_code(self.get_data(path := self.get_filename(fullname)), path)
    def is_package(self, fullname): ...
    def path_stats(self, path): raise OSError
    def set_data(self, path, data): pass
SourceLoader.register(machinery.SourceFileLoader)
