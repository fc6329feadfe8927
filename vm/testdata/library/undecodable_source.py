# The error for a source that cannot be decoded names its file, but no line.
for source in b'# coding: ascii\nx = "\xe2\x98\x83"\n', b"# coding: nope\n":
    try:
        compile(source, "bad.py", "exec")
    except SyntaxError as error:
        print(error.args, error.filename, error.lineno, error.offset, error.end_offset, error)
