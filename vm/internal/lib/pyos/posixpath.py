"""Paths as Unix writes them. Use this module as os.path."""

__all__ = _shared
sep, altsep, pathsep, defpath, devnull = "/", None, ":", "/bin:/usr/bin", "/dev/null"
supports_unicode_filenames = False
