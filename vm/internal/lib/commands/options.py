# What each program starts with. argparse is not built in.
import sys
from typing import Any, Callable, NoReturn


def refuse(reason: str) -> NoReturn:
    print(USAGE.partition("\n")[0], f"error: {reason}", sep="\n", file=sys.stderr)
    sys.exit(2)


def parse(kinds: dict[str, Callable[[str], Any] | None], most: int = sys.maxsize) -> tuple[dict[str, Any], list[str]]:
    """Return the options by their last names, and at most so many other arguments.

    kinds maps the names of each option to what converts its value, or to None if it takes none.
    """
    known = {name: (names.split()[-1], kind) for names, kind in {"-h --help": None, **kinds}.items() for name in names.split()}
    options, others, pending = {}, [], sys.argv[:0:-1]
    while pending:
        word = pending.pop()
        if word == "--":
            others += reversed(pending)
            break
        if not word.startswith("-") or word == "-" or word[1] in "0123456789.":
            others.append(word)
            continue
        name, _, value = word.partition("=") if word.startswith("--") else (word[:2], "", word[2:])
        matches = [name] if name in known else [full for full in known if full.startswith(name)]
        if len(matches) != 1:
            refuse(f"unrecognized option {name}")
        name, kind = known[matches[0]]
        if name == "--help":
            print(USAGE)
            sys.exit()
        if kind is None:
            options[name] = True
            if value and word.startswith("--"):
                refuse(f"{name} takes no value")
            pending += ["-" + value] * bool(value)
        elif not value and not pending and not word.endswith("="):
            refuse(f"{name} needs a value")
        else:
            try:
                options[name] = kind(value if value or word.endswith("=") else (value := pending.pop()))
            except (KeyError, ValueError):
                refuse(f"invalid value for {name}: {value!r}")
    if len(others) > most:
        refuse("unrecognized arguments: " + " ".join(others[most:]))
    return options, others


