USAGE = """usage: dis [-C] [-O] [FILE]

Print the bytecode of a source file, or of standard input, with its inline caches
(-C, --show-caches) and its offsets (-O, --show-offsets)."""

import dis

options, files = parse({"-C --show-caches": None, "-O --show-offsets": None}, 1)
if files in ([], ["-"]):
    name, source = "<stdin>", sys.stdin.buffer.read()
else:
    with open(name := files[0], "rb") as file:
        source = file.read()
dis.dis(compile(source, name, "exec"), show_caches="--show-caches" in options, show_offsets="--show-offsets" in options)
