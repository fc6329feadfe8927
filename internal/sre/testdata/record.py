"""Record what re does with seeded random patterns: python3.13 record.py COUNT > cases.jsonl"""

import json
import random
import re
import sys
import warnings

rng = random.Random(1)
ATOMS = r"a a a b b c ab é 日 K . \d \w \W \s \S [ab] [^a] [^\W_] [a-c] [é-ÿ] [^é] \x61 \141 \n \1 \2".split() + [""]
ANCHORS = r"^ $ \b \B \A \Z".split()
OPENERS = "( ( ( (?: (?: (?> (?= (?! (?<= (?<! (?i: (?s: (?m: (?a: (?(1) (?-i:".split()
QUANTIFIERS = "* * + + ? {2} {1,2} {,2} {2,} {0}".split()
PIECES = r"""( ) ) (? (?P< (?P= (?P (?< (?# (?( > n 1 0 9 [ [ ] ^ - - { } , * + ? | \ \\ \x \u \U \N{ \8 \0 \47 \q \d \b
a z é i L u x : # && || ~~ DASH = ! 4294967295 (?x) (?i) (?a) (a)""".split() + [" ", "\n"]
TEMPLATE_PIECES = r"\ \g \g< \g<n> \g<0> > n x 1 2 0 7 9 \1 \2 \0 \4 \n \q \\ \- é -".split()


def pattern(depth: int) -> str:
    items = []
    for _ in range(rng.randint(1, 3)):
        if rng.random() < 0.12:
            items.append(rng.choice(ANCHORS))
            continue
        item = rng.choice(OPENERS) + pattern(depth - 1) + ")" if depth and rng.random() < 0.45 else rng.choice(ATOMS)
        if item and rng.random() < 0.5:
            item += rng.choice(QUANTIFIERS) + rng.choice(["", "", "", "?", "+"])
        items.append(item)
    return "".join(items) + ("|" + pattern(depth) if rng.random() < 0.25 else "")


def soup(pieces: list[str] | str, most: int) -> str:
    return "".join(rng.choices(pieces, k=rng.randint(0, most)))


def describe(error: Exception) -> str:
    if isinstance(error, re.error):
        return error.msg + ("" if error.pos is None else f" at position {error.pos}")
    return str(error)


def record(source: str, flags: int, is_bytes: bool) -> dict[str, object]:
    def convert(text: str) -> str | bytes:
        return text.encode() if is_bytes else text

    def spans(match: re.Match | None) -> list[int] | None:
        return match and [at for span in match.regs for at in span] + [match.lastindex or -1]

    case: dict[str, object] = {"Pattern": source, "Flags": flags, "Bytes": is_bytes}
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        re.purge()
        try:
            compiled = re.compile(convert(source), flags)
        except (re.error, ValueError, OverflowError) as error:
            return case | {"Error": describe(error)}
    subject, template = soup("aaaabbbcAé日k1 \n", 9), soup(TEMPLATE_PIECES, 3)
    try:
        replaced = compiled.sub(convert(template), convert(subject))
        replaced = replaced.decode("latin-1") if is_bytes else replaced
    except (re.error, IndexError) as error:
        replaced = describe(error)
    return case | {
        "Warnings": [str(warning.message) for warning in caught] or None,
        "Subject": subject,
        "All": [spans(match) for match in compiled.finditer(convert(subject))] or None,
        "Full": spans(compiled.fullmatch(convert(subject))),
        "Template": template,
        "Replaced": replaced,
    }


for number in range(int(sys.argv[1])):
    source = soup(PIECES, 6) if number % 3 == 0 else pattern(2)
    flags = rng.choice([0, 0, 0, re.I, re.M | re.S, re.A | re.I, re.X])
    print(json.dumps(record(source, int(flags), rng.random() < 0.2), ensure_ascii=False, separators=(",", ":")))
