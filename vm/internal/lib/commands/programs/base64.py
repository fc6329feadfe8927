USAGE = """usage: base64 [-d | -e | -u] [FILE | -]

Encode FILE or standard input in Base64 (-e), or decode it (-d, -u)."""

import base64

options, paths = parse({"-e": None, "-d -u": None})
convert = base64.decode if [*options][-1:] == ["-u"] else base64.encode
convert(open(paths[0], "rb") if paths and paths[0] != "-" else sys.stdin.buffer, sys.stdout.buffer)
