USAGE = """usage: random [-c CHOICE... | -i N | -f N | INPUT...]

Print one of the choices (-c, --choice), an integer from 1 to N (-i, --integer),
or a float from 0 to N (-f, --float). With no option, the form of INPUT decides."""

import random

options, words = parse({"-c --choice": str, "-i --integer": int, "-f --float": float})
if len(options) > 1:
    refuse("give only one of -c, -i and -f")
if not options and len(words) == 1:
    for name, kind in ("--integer", int), ("--float", float):
        try:
            options = options or {name: kind(words[0])}
        except ValueError:
            pass
    words = words[0].split()

if "--integer" in options:
    print(random.randint(1, options["--integer"]))
elif "--float" in options:
    print(random.uniform(0, options["--float"]))
else:
    print(random.choice([*options.values(), *words] or [USAGE]))
