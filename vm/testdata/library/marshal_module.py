import marshal


def show(call, *args, **kwargs):
    try:
        print(ascii(call(*args, **kwargs)))
    except Exception as error:
        print(type(error).__name__, error)


value = [None, ..., True, StopIteration, -1, 2**40, -(2**100), 1.5, 2j, "é\ud800", b"x", (1, [2]), {"a": {3}}, frozenset({4})]
show(marshal.loads, marshal.dumps(value))
show(marshal.loads, marshal.dumps(bytearray(b"ab")) + b"extra")

cycle = ([],)
cycle[0].append(cycle)
copy = marshal.loads(marshal.dumps(cycle))
print(copy[0][0] is copy)
show(marshal.dumps, cycle, 2)

code = compile("[x * 2 for x in (1, 2)]", "<text>", "eval")
print(eval(marshal.loads(marshal.dumps([code]))[0]))
show(marshal.dumps, code, allow_code=False)
show(marshal.loads, marshal.dumps(code), allow_code=False)
show(marshal.dumps, object())
for data in b"", b"i\0", b"?", b"0", b"r\0\0\0\0", b"<\1\0\0\0[\0\0\0\0":
    show(marshal.loads, data)


class File:
    data = b""

    def write(self, data):
        self.data += data

    def read(self, size):
        data, self.data = self.data[:size], self.data[size:]
        return data

    def readinto(self, buffer):
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


marshal.dump([1, "two"], file := File())
marshal.dump(3.0, file)
for _ in range(3):
    show(marshal.load, file)
