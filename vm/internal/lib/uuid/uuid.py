"""Universally unique identifiers, as RFC 4122 defines them."""

import os
import time
from enum import Enum

RESERVED_NCS, RFC_4122 = "reserved for NCS compatibility", "specified in RFC 4122"
RESERVED_MICROSOFT, RESERVED_FUTURE = "reserved for Microsoft compatibility", "reserved for future definition"

class SafeUUID(Enum):
    """Whether no other process can have made the same UUID."""
    safe = 0
    unsafe = -1
    unknown = None

class UUID:
    """An identifier of 128 bits, made from exactly one of its forms."""
    __slots__ = ("int", "is_safe", "__weakref__")

    def __init__(self, hex=None, bytes=None, bytes_le=None, fields=None, int=None, version=None, *, is_safe=SafeUUID.unknown): ...
    def __setattr__(self, name, value): raise TypeError("UUID objects are immutable")
    def __getstate__(self): return {"int": self.int} | ({} if self.is_safe is SafeUUID.unknown else {"is_safe": self.is_safe.value})
    def __setstate__(self, state): UUID.__init__(self, int=state["int"], is_safe=SafeUUID(state.get("is_safe")))
    def __int__(self): return self.int
    def __hash__(self): return hash(self.int)
    def __eq__(self, other): return self.int == other.int if isinstance(other, UUID) else NotImplemented
    def __lt__(self, other): return self.int < other.int if isinstance(other, UUID) else NotImplemented
    def __le__(self, other): return self.int <= other.int if isinstance(other, UUID) else NotImplemented
    def __gt__(self, other): return self.int > other.int if isinstance(other, UUID) else NotImplemented
    def __ge__(self, other): return self.int >= other.int if isinstance(other, UUID) else NotImplemented
    def __repr__(self): return f"{type(self).__name__}({str(self)!r})"
    def __str__(self): ...

    bytes = property(lambda self: self.int.to_bytes(16))
    bytes_le = property(lambda self: _swapped(self.bytes))
    hex = property(lambda self: self.int.to_bytes(16).hex())
    urn = property(lambda self: f"urn:uuid:{self}")
    time_low = property(lambda self: self.int >> 96)
    time_mid = property(lambda self: self.int >> 80 & 0xFFFF)
    time_hi_version = property(lambda self: self.int >> 64 & 0xFFFF)
    clock_seq_hi_variant = property(lambda self: self.int >> 56 & 0xFF)
    clock_seq_low = property(lambda self: self.int >> 48 & 0xFF)
    node = property(lambda self: self.int & 0xFFFF_FFFF_FFFF)
    fields = property(lambda self: (self.time_low, self.time_mid, self.time_hi_version, self.clock_seq_hi_variant, self.clock_seq_low, self.node))
    time = property(lambda self: (self.time_hi_version & 0xFFF) << 48 | self.time_mid << 32 | self.time_low)
    clock_seq = property(lambda self: self.int >> 48 & 0x3FFF)
    variant = property(lambda self: _VARIANTS[self.int >> 61 & 7])
    version = property(lambda self: self.int >> 76 & 15 if self.variant == RFC_4122 else None)

_VARIANTS = *[RESERVED_NCS] * 4, RFC_4122, RFC_4122, RESERVED_MICROSOFT, RESERVED_FUTURE

def _swapped(data): return data[3::-1] + data[5:3:-1] + data[7:5:-1] + data[8:]

def _ip_getnode(): ...
# CPython has other ways to find the address, which run commands or need a C library.
_arp_getnode = _ifconfig_getnode = _lanscan_getnode = _netstat_getnode = _unix_getnode = _windll_getnode = _ip_getnode
_uuid = _UuidCreate = None
def _random_getnode(): return int.from_bytes(os.urandom(6)) | 1 << 40  # the multicast bit marks it as no real address
_GETTERS = [_ip_getnode]
_node = None
_last_timestamp = None
_generate_time_safe = None  # a program can set a function that returns the bytes of uuid1 and their safety

def getnode():
    """Return the machine's hardware address, or else a random number that stands for it."""
    ...

def uuid1(node=None, clock_seq=None):
    """Make a UUID of the time, a node and a sequence number."""
    ...

def uuid3(namespace, name):
    """Make a UUID of the MD5 hash of a namespace and a name."""
    ...

def uuid4():
    """Make a random UUID."""
    ...

def uuid5(namespace, name):
    """Make a UUID of the SHA-1 hash of a namespace and a name."""
    ...

NAMESPACE_DNS, NAMESPACE_URL, NAMESPACE_OID, NAMESPACE_X500 = (UUID(f"6ba7b81{n}-9dad-11d1-80b4-00c04fd430c8") for n in "0124")

def main():
    """Print the UUID that sys.argv asks for."""
    ...
