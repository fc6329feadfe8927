"""The classes by which modules are found and loaded."""

import os

def _own(name): ...
BuiltinImporter = _own("BuiltinImporter")
ModuleSpec = _own("ModuleSpec")
PathFinder = _own("PathFinder")
SourceFileLoader = _own("SourceFileLoader")
SourcelessFileLoader = _own("SourcelessFileLoader")

SOURCE_SUFFIXES = [".py"]
BYTECODE_SUFFIXES = DEBUG_BYTECODE_SUFFIXES = OPTIMIZED_BYTECODE_SUFFIXES = [".pyc"]
EXTENSION_SUFFIXES = []

def all_suffixes(): return SOURCE_SUFFIXES + BYTECODE_SUFFIXES + EXTENSION_SUFFIXES

class FrozenImporter:
    """Finds nothing, since pyc has no frozen modules."""
    @classmethod
    def find_spec(cls, fullname, path=None, target=None): return None

class ExtensionFileLoader:
    """Loads nothing, since pyc cannot load a C extension."""
    def __init__(self, name, path): self.name, self.path = name, path
    def create_module(self, spec): raise ImportError(f"{self.name!r} is a C extension, which pyc cannot load", name=self.name, path=self.path)
    def exec_module(self, module): self.create_module(None)

class FileFinder:
    """Finds modules in one folder. Each detail is a class of loader and the suffixes of its files."""
    def __init__(self, path, *loader_details):
        self.path, self._loaders = os.path.abspath(path), [(suffix, loader) for loader, suffixes in loader_details for suffix in suffixes]
    def __repr__(self): return f"FileFinder({self.path!r})"
    def find_spec(self, fullname, target=None): ...
    def invalidate_caches(self): pass
    @classmethod
    def path_hook(cls, *loader_details):
        """Return an entry for sys.path_hooks that makes such a finder for each folder."""
        def path_hook_for_FileFinder(path): ...
        return path_hook_for_FileFinder
