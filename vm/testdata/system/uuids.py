import copy, uuid

u = uuid.UUID("{12345678-9abc-4def-8123-456789ABCDEF}")
print(repr(u), u.hex, u.int, u.bytes_le, u.fields, u.urn, u.time, u.clock_seq, u.node, u.variant, u.version, u.is_safe)
print({u, uuid.UUID(bytes=u.bytes), uuid.UUID(bytes_le=u.bytes_le), uuid.UUID(fields=u.fields), uuid.UUID(u.urn), copy.deepcopy(u)})
print(uuid.uuid3(uuid.NAMESPACE_DNS, "é"), uuid.uuid5(uuid.NAMESPACE_X500, b"a"), uuid.UUID(int=0).version, u > uuid.NAMESPACE_URL)
first, second = uuid.uuid1(5, 6), uuid.uuid1(5, 6)
print(first.version, first.node, first.clock_seq, first.time < second.time, uuid.uuid4().version, uuid.uuid4() != uuid.uuid4())
for arguments in {}, {"hex": "1"}, {"bytes": b"1"}, {"int": -1}, {"int": 1, "version": 9}, {"fields": (1, 2, 3, 256, 5, 6)}:
    try:
        uuid.UUID(**arguments)
    except (TypeError, ValueError) as e:
        print(type(e).__name__, e)
