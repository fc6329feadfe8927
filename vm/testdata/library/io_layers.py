import codecs
import io

# Writing to a stream that cannot seek keeps the text that was read ahead.
pair = io.TextIOWrapper(io.BufferedRWPair(io.BytesIO(b"one\ntwo\n"), io.BytesIO()), encoding="utf-8")
print(repr(pair.readline()), pair.write("reply"), repr(pair.readline()))

# A codec needs only the direction that is used.
latin = codecs.lookup("latin-1")
only_reads = codecs.CodecInfo(latin.encode, latin.decode, incrementaldecoder=latin.incrementaldecoder)
codecs.register(lambda name: only_reads if name == "only_reads" else None)
text = io.TextIOWrapper(io.BufferedReader(io.BytesIO(b"caf\xe9\nb\n"), 2), encoding="only_reads")
print(list(text), text.seek(0), repr(text.read()))

# Closing the lowest layer closes all.
lowest = io.BytesIO(b"a\nb\nc\n")
middle = io.BufferedReader(lowest)
print(middle.readline(), middle.readline(1), middle.read())
lowest.close()
try:
    middle.readline()
except ValueError as error:
    print(error)

for wrong in None, 1:
    try:
        pair.write(wrong)
    except TypeError as error:
        print(error)


class Lost(io.RawIOBase):
    def readable(self): return True
    def seekable(self): return True
    def seek(self, *where): return -5


try:
    io.BufferedReader(Lost()).seek(0)
except OSError as error:
    print(error)
