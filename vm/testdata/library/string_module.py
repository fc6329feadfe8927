import string


class Percent(string.Template):
    delimiter = "%"


class Lenient(string.Formatter):
    def get_value(self, key, args, kwargs):
        return kwargs.get(key, "?")


CASES = r"""
string.capwords(" a bC "), string.hexdigits, len(string.printable)
string.Template("$a ${b}c $$").substitute({"a": 1}, b=2), string.Template("$a $ $b").safe_substitute(a=1), Percent("%a $a").substitute(a=1)
string.Template("$a $b $a $").get_identifiers(), string.Template("$").is_valid()
string.Template("a\n $ b").substitute()
string.Template("$a").substitute()
Lenient().format("{a!r:>{w}} {b}", a="x", w=5), string.Formatter().format("{} {}", 1, 2), list(string.Formatter().parse("a{b!r:c}d"))
"""

for case in CASES.strip().splitlines():
    try:
        print(ascii(eval(case)))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))
