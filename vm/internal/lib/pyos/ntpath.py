"""Paths as Windows writes them."""

__all__ = _shared + ["isreserved"]
sep, altsep, pathsep, defpath, devnull = "\\", "/", ";", ".;C:\\bin", "nul"
supports_unicode_filenames = True

def isreserved(path):
    """Report whether Windows refuses a name in a path, or takes it for a device."""
    ...
