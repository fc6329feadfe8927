USAGE = """usage: dis [-C] [-O] [FILE | -]

Print the bytecode of a source, with its inline caches (-C, --show-caches) and offsets (-O, --show-offsets)."""

import dis

options, paths = parse({"-C --show-caches": None, "-O --show-offsets": None}, 1)
name, source = (paths[0], open(paths[0], "rb")) if paths and paths[0] != "-" else ("<stdin>", sys.stdin.buffer)
dis.dis(compile(source.read(), name, "exec"), show_caches="--show-caches" in options, show_offsets="--show-offsets" in options)
