import codecs
import io

for encoding in "utf-16", "utf-32", "utf-8-sig", "cp1252", "shift_jis":
    raw = io.BytesIO()
    first = io.TextIOWrapper(raw, encoding, newline="")
    first.write("a§\r\n")
    second = io.TextIOWrapper(first.detach(), encoding)  # appending must not repeat the mark
    second.write("b\nc")
    data = second.detach().getvalue()
    print(data, ascii(list(codecs.getreader(encoding)(io.BytesIO(data)))))

    text = io.TextIOWrapper(io.BytesIO(data), encoding)
    text.readline()
    position = text.tell()
    print(ascii(text.read()), text.seek(position) == position, ascii(text.read()), text.seek(0), text.read(1))

swapped = io.TextIOWrapper(io.BytesIO(b"\xfe\xff\0a\0\n\0b"), "utf-16")
swapped.readline()
position = swapped.tell()
print(swapped.read(), swapped.seek(position) == position, swapped.read())

raw = io.BytesIO()
recoder = codecs.EncodedFile(raw, "utf-8", "utf-16")
recoder.writelines(["é".encode(), b"a"])
recoder.write(b"b")
recoder.seek(0)
print(raw.getvalue(), recoder.read())
