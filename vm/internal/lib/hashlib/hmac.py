"""Message authentication with a keyed hash, as in RFC 2104."""

import hashlib as _hashlib
from _operator import _compare_digest as compare_digest

digest_size = None

def _padding_table(pad): ...
trans_36, trans_5C = _padding_table(0x36), _padding_table(0x5C)

class HMAC:
    """The state of an authentication code. digestmod is a hash's name, constructor or module."""
    __slots__ = "_inner", "_outer", "_hmac", "block_size", "digest_size"
    blocksize = 64  # for a hash that does not tell its own
    def __init__(self, key, msg=None, digestmod=""): ...
    def _init_old(self, key, msg, digestmod): ...
    @property
    def name(self): return "hmac-" + self._inner.name
    def update(self, msg):
        """Authenticate more bytes."""
        self._inner.update(msg)
    def copy(self):
        """Return an object in the same state."""
        ...
    def _current(self): ...
    def digest(self):
        """Return the code for the message so far."""
        return self._current().digest()
    def hexdigest(self):
        """Return the code in hexadecimal."""
        return self._current().hexdigest()

def new(key, msg=None, digestmod=""):
    """Return a new HMAC object."""
    return HMAC(key, msg, digestmod)

def digest(key, msg, digest):
    """Return the code for a whole message."""
    return HMAC(bytes(memoryview(key)), msg, digest).digest()
