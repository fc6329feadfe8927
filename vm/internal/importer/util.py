"""Tools for finders and loaders."""

import _imp
import sys
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, SourceFileLoader, SourcelessFileLoader

def _magic(): ...
MAGIC_NUMBER = _magic()

def source_hash(source_bytes):
    """Return the hash of a source that a .pyc holds in place of its time."""
    return _imp.source_hash(int.from_bytes(MAGIC_NUMBER, "little"), source_bytes)

def cache_from_source(path, debug_override=None, *, optimization=None):
    """Return where the .pyc of a source file belongs."""
    ...

def source_from_cache(path):
    """Return the source file of a .pyc in __pycache__."""
    ...

def decode_source(source_bytes):
    """Return a source as a str, with each line ending in a newline."""
    ...

def resolve_name(name, package):
    """Return the absolute name for one that may start with dots."""
    ...

def find_spec(name, package=None):
    """Return the spec of a module, or None. Only the packages above it are imported."""
    ...

def module_from_spec(spec):
    """Make the module of a spec, without running it."""
    ...

def spec_from_loader(name, loader, *, origin=None, is_package=None):
    """Make a spec from what a loader knows."""
    ...

def spec_from_file_location(name, location=None, *, loader=None, submodule_search_locations=NotImplemented):
    """Make the spec of a file, or return None if there is no loader for its suffix."""
    ...

class _LazyModule(type(sys)):
    def __getattribute__(self, attr): ...

class LazyLoader(Loader):
    """Puts off the run of a module until one of its attributes is first read."""
    def __init__(self, loader):
        if not hasattr(loader, "exec_module"): raise TypeError("loader must define exec_module()")
        self.loader = loader
    @classmethod
    def factory(cls, loader): return lambda *args, **kwargs: cls(loader(*args, **kwargs))
    def create_module(self, spec): return self.loader.create_module(spec)
    def exec_module(self, module): ...
