import _bz2
import _lzma

data = b"".join(b"line %d\n" % (i * i % 977) for i in range(9000))
raw = {"format": _lzma.FORMAT_RAW, "filters": [{"id": _lzma.FILTER_LZMA1, "dict_size": 1 << 16}]}
small = {"preset": 0}
for packer, unpacker in [
    (_bz2.BZ2Compressor(1), _bz2.BZ2Decompressor()),
    (_lzma.LZMACompressor(**small), _lzma.LZMADecompressor()),
    (_lzma.LZMACompressor(_lzma.FORMAT_ALONE, **small), _lzma.LZMADecompressor()),
    (_lzma.LZMACompressor(**raw), _lzma.LZMADecompressor(**raw)),
]:
    packed, out = packer.compress(data) + packer.flush() + b"rest", b""
    while not unpacker.eof:
        piece = packed[:500] if unpacker.needs_input else b""
        packed = packed[len(piece) :]
        out += unpacker.decompress(piece, 7000)
    print(out == data, unpacker.unused_data + packed)

# These were written by the C libraries.
print(_bz2.BZ2Decompressor().decompress(bytes.fromhex("425a68393141592653591931653d00000081000244a000219a68334d07338bb9229c28480c98b29e80")))
print(_lzma.LZMADecompressor().decompress(bytes.fromhex("fd377a585a000004e6d6b446020021010c0000008f98419c01000468656c6c6f00000000b137b9dbe5da1e9b00011d05b82d80af1fb6f37d010000000004595a")))
for unpacker in _bz2.BZ2Decompressor(), _lzma.LZMADecompressor():
    try:
        unpacker.decompress(b"this is not compressed at all")
    except Exception as error:
        print(type(error).__name__, error)

try:
    _bz2.BZ2Decompressor().decompress(b"\n")
except OSError as error:
    print(error)
