"""Universally unique identifiers, as RFC 4122 defines them."""

import enum, posix

RESERVED_NCS, RFC_4122 = "reserved for NCS compatibility", "specified in RFC 4122"
RESERVED_MICROSOFT, RESERVED_FUTURE = "reserved for Microsoft compatibility", "reserved for future definition"

class SafeUUID(enum.Enum):
    safe, unsafe, unknown = 0, -1, None

class UUID:
    """An identifier of 128 bits, made from exactly one of its forms."""
    __slots__ = ("int", "is_safe", "__weakref__")

    def __init__(self, hex=None, bytes=None, bytes_le=None, fields=None, int=None, version=None, *, is_safe=SafeUUID.unknown): ...
    def __setattr__(self, name, value): raise TypeError("UUID objects are immutable")
    def __getstate__(self): return {"int": self.int}
    def __setstate__(self, state): self.__init__(int=state["int"], is_safe=SafeUUID(state.get("is_safe")))
    def __int__(self): return self.int
    def __hash__(self): return hash(self.int)
    def __eq__(self, other): return self.int == other.int if isinstance(other, UUID) else NotImplemented
    def __lt__(self, other): return self.int < other.int if isinstance(other, UUID) else NotImplemented
    def __le__(self, other): return self.int <= other.int if isinstance(other, UUID) else NotImplemented
    def __repr__(self): return f"{type(self).__name__}('{self}')"
    def __str__(self): return f"{(h := self.hex)[:8]}-{h[8:12]}-{h[12:16]}-{h[16:20]}-{h[20:]}"

    bytes = property(lambda self: self.int.to_bytes(16))
    bytes_le = property(lambda self: _swapped(self.bytes))
    hex = property(lambda self: f"{self.int:032x}")
    urn = property(lambda self: f"urn:uuid:{self}")
    fields = property(lambda self: tuple(int.from_bytes(self.bytes[start:end]) for start, end in _FIELDS))
    time_low, time_mid, time_hi_version, clock_seq_hi_variant, clock_seq_low, node = (
        property(lambda self, i=i: self.fields[i]) for i in range(6))
    time = property(lambda self: (self.time_hi_version & 0xFFF) << 48 | self.time_mid << 32 | self.time_low)
    clock_seq = property(lambda self: self.int >> 48 & 0x3FFF)
    variant = property(lambda self: (*[RESERVED_NCS] * 4, RFC_4122, RFC_4122, RESERVED_MICROSOFT, RESERVED_FUTURE)[self.int >> 61 & 7])
    version = property(lambda self: self.int >> 76 & 15 if self.variant == RFC_4122 else None)

_FIELDS = (0, 4), (4, 6), (6, 8), (8, 9), (9, 10), (10, 16)
_node = int.from_bytes(posix.urandom(6)) | 1 << 40  # the multicast bit marks it as no real address
_last_time = 0

def _swapped(data): return data[3::-1] + data[5:3:-1] + data[7:5:-1] + data[8:]
def _named(digest, version, namespace, name): ...

def getnode(): return _node
def uuid1(node=None, clock_seq=None): ...
def uuid3(namespace, name): return _named("md5", 3, namespace, name)
def uuid4(): return UUID(bytes=posix.urandom(16), version=4)
def uuid5(namespace, name): return _named("sha1", 5, namespace, name)

NAMESPACE_DNS, NAMESPACE_URL, NAMESPACE_OID, NAMESPACE_X500 = (UUID(f"6ba7b81{n}-9dad-11d1-80b4-00c04fd430c8") for n in "0124")
