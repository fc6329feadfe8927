"""Paths as objects."""

from pathlib import _local
__all__ = _local.__all__
Path = _local.Path
PosixPath = _local.PosixPath
PurePath = _local.PurePath
PurePosixPath = _local.PurePosixPath
PureWindowsPath = _local.PureWindowsPath
UnsupportedOperation = _local.UnsupportedOperation
WindowsPath = _local.WindowsPath
