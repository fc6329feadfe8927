import zlib

data = b"".join(b"%d bottles, %x\n" % (n, n * n * 2654435761) for n in range(9000))
print(zlib.crc32(data), zlib.adler32(data), zlib.crc32(b"b", zlib.crc32(b"a")), zlib.adler32(b"a", -1), zlib.crc32(b"", 2**70 + 5))
print(zlib.decompress(bytes.fromhex("789ccb48cdc9c957c8402701680308b1")))

for wbits in 9, 12, 15, -15, 31:
    for level in -1, 0, 1, 9:
        packed = zlib.compress(data[:40000], level, wbits)
        print(wbits, level, zlib.decompress(packed, wbits) == data[:40000], len(packed) < 40000, wbits > 0 and packed[:2])

packer = zlib.compressobj(zdict=data[:500])
start = packer.compress(data[:1000]) + packer.flush(zlib.Z_SYNC_FLUSH)
twin = packer.copy()
for source, ending in (packer, data[1000:]), (twin, data[:1000]):
    packed = start + source.compress(ending) + source.flush(zlib.Z_FULL_FLUSH) + source.flush()
    unpacker = zlib.decompressobj(47, data[:500])
    got, rest = b"", packed + b"after"
    while not unpacker.eof:
        got += unpacker.decompress(rest, 7777)
        rest = unpacker.unconsumed_tail
    print(got == data[:1000] + ending, unpacker.unused_data, unpacker.flush())
print(zlib.decompressobj(zdict=data[:500]).decompress(start) == data[:1000])

packed, buffered = zlib.compress(data), zlib._ZlibDecompressor()
print(buffered.decompress(packed[:300], 5), buffered.needs_input, len(buffered.decompress(packed[300:] + b"!")), buffered.unused_data)

for attempt in [
    lambda: zlib.compress(b"", 10),
    lambda: zlib.compress("text"),
    lambda: zlib.compressobj(wbits=16),
    lambda: zlib.decompress(b"not zlib"),
    lambda: zlib.decompress(packed[:-1]),
    lambda: zlib.decompress(packed[:-1] + b"?"),
    lambda: zlib.decompress(packed, 9),
    lambda: zlib.decompress(start),
    lambda: zlib.decompressobj(zdict=b"other").decompress(start),
    lambda: packer.compress(b"more"),
    lambda: buffered.decompress(b""),
]:
    try:
        attempt()
    except Exception as e:
        print(type(e).__name__, e)
