USAGE = """usage: json.tool [OPTION...] [INFILE [OUTFILE]]

Check JSON, and print it with indentation.

  --sort-keys        put the keys of each object in order
  --no-ensure-ascii  leave other characters than ASCII unescaped
  --json-lines       read one value from each line
  --indent N, --tab  indent by N spaces (the default is 4), or by tabs
  --no-indent        print each value on one line
  --compact          do so with no spaces"""

import json

layouts = {"--tab": {"indent": "\t"}, "--no-indent": {}, "--compact": {"separators": (",", ":")}}
options, paths = parse({"--indent": int} | dict.fromkeys(["--sort-keys", "--no-ensure-ascii", "--json-lines", *layouts]), 2)
layouts["--indent"] = {"indent": options.get("--indent", 4)}
layout, *rivals = [name for name in options if name in layouts] or ["--indent"]
if rivals:
    refuse(f"{rivals[0]} cannot go with {layout}")

source = open(paths[0], encoding="utf-8") if paths and paths[0] != "-" else sys.stdin
try:
    values = map(json.loads, source if "--json-lines" in options else [source.read()])
    if len(paths) > 1:  # it may be the input, which a mistake must not empty
        values, sys.stdout = list(values), open(paths[1], "w", encoding="utf-8")
    for value in values:
        print(json.dumps(value, sort_keys="--sort-keys" in options, ensure_ascii="--no-ensure-ascii" not in options, **layouts[layout]))
except ValueError as error:
    sys.exit(error)
