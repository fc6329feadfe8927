"""Shallow and deep copies of objects."""

from copyreg import dispatch_table

__all__ = ["Error", "copy", "deepcopy", "replace"]

class Error(Exception):
    """An object cannot be copied."""

error = Error

def copy(x):
    """Return a new object that holds the same things as x."""
    ...

def deepcopy(x, memo=None, _nil=[]):
    """Return a new object that holds copies of the things in x. memo has the copies made so far, by id."""
    ...

def replace(obj, /, **changes):
    """Return an object like obj, with some fields changed."""
    ...

# Libraries put copiers for their types in these, and use the functions below.
_copy_dispatch, _deepcopy_dispatch = {}, {}

def _copy_immutable(x): return x
def _deepcopy_atomic(x, memo): return x
def _keep_alive(x, memo): ...
def _reconstruct(x, memo, func, args, state=None, listiter=None, dictiter=None): ...
