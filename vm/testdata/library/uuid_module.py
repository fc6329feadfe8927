import copy, uuid
from uuid import UUID


def attempt(**forms):
    try:
        return UUID(**forms)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


u = UUID("{12345678-9ABC-4def-8123-456789abcdef}")
print(repr(u), u.urn, u.hex, int(u), u.bytes_le, u.fields, u.time, u.clock_seq, u.variant, u.version, u.is_safe)
print(u == UUID(bytes=u.bytes) == UUID(bytes_le=u.bytes_le) == UUID(fields=u.fields) == UUID(u.urn) == copy.deepcopy(u))
print(UUID(int=0, version=5), UUID(int=2**128 - 1).version, sorted([u, UUID(int=1)]), u >= u, hash(u) == hash(u.int), u.__getstate__())
for forms in {}, {"hex": "abc"}, {"hex": "z" * 32}, {"bytes": b"a"}, {"bytes": "a"}, {"int": -1}, {"int": 1, "version": 9}, {"fields": (0, 0, 0, 256, 0, 0)}:
    print(attempt(**forms))
print(uuid.uuid3(uuid.NAMESPACE_DNS, "python.org"), uuid.uuid5(uuid.NAMESPACE_URL, b"bytes"))
first, second = uuid.uuid1(0x123456789ABC, 0x1234), uuid.uuid1()
print(first.version, hex(first.node), hex(first.clock_seq), second.version, 0 < uuid.getnode() < 2**48)
print(uuid.uuid4().version, uuid.uuid4().variant, uuid.uuid4() != uuid.uuid4())
