import io

def attempt(action):
    try:
        print(repr(action()))
    except Exception as e:
        print(type(e).__name__, e)

text = "one\r\ntwö\rthree\n€nd"
for newline in None, "", "\n", "\r", "\r\n":
    s = io.StringIO(text, newline)
    print(list(s), s.newlines, s.tell())
    for encoding in "utf-8", "utf-16", "utf-8-sig", "cp1252":
        for chunk in 1, 2, 3, 8192:
            w = io.TextIOWrapper(io.BytesIO(text.encode(encoding)), encoding, newline=newline)
            w._CHUNK_SIZE = chunk
            lines, marks = [], [w.tell()]
            while line := w.readline():
                lines.append(line)
                marks.append(w.tell())
            assert [w.seek(mark) * 0 or w.readline() for mark in marks[:-1]] == lines, (newline, encoding, chunk)
            w.seek(0)
            assert "".join(iter(lambda: w.read(2), "")) == "".join(lines)
        print(lines, w.newlines)

s = io.StringIO("aé€z")
s.seek(1)
s.write("xy😀!")
s.seek(8)
s.write("é")
print(ascii(s.getvalue()), s.seek(3), s.read(1), s.truncate(), s.getvalue())

b = io.BytesIO(b"abc\ndef")
print(b.readline(2), b.readline(), b.seek(9), b.write(b"z"), b.getvalue(), b.seek(-3, 2), b.read())
with b.getbuffer() as view:
    view[0] = 65
    attempt(lambda: b.write(b"x"))
print(b.getvalue())
b.close()
attempt(b.read)

class Trickle(io.RawIOBase):
    data, written = b"abc\ndefgh\ni", b""
    def readable(self): return True
    def writable(self): return True
    def readinto(self, room):
        size = min(len(room), 2)
        piece, self.data = self.data[:size], self.data[size:]
        room[:len(piece)] = piece
        return len(piece)
    def write(self, data):
        self.written += bytes(data[:2])
        return min(len(data), 2)

r = io.BufferedReader(Trickle(), 4)
print(r.peek(), r.read(3), r.readline(), r.read1(), r.readlines(), Trickle().read(), list(Trickle()))
attempt(lambda: r.write(b""))
attempt(lambda: r.seek(0))
raw = Trickle()
with io.TextIOWrapper(io.BufferedWriter(raw, 4), "ascii", "replace", "\r\n") as w:
    print("héllo", "you", file=w)
print(raw.written, raw.closed, isinstance(w, io.TextIOBase), isinstance(raw, io.IOBase))

both = io.BufferedRandom(io.BytesIO(b"0123456789"), 4)
print(both.read(2), both.write(b"ab"), both.tell(), both.read(1), both.seek(0), both.read())
