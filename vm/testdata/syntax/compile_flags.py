import sys

DONT_IMPLY_DEDENT, ONLY_AST, ALLOW_INCOMPLETE_INPUT = 0x200, 0x400, 0x4000


def outcome(source, mode, flags):
    try:
        return type(compile(source, "<input>", mode, flags)).__name__
    except SyntaxError as error:
        return type(error).__name__


for source in ["a", "a b\n", "(a,", "if a:", "if a:\n", "if a:\n  b", "if a:\n  b\n"]:
    print(repr(source), outcome(source, "single", DONT_IMPLY_DEDENT | ALLOW_INCOMPLETE_INPUT))

for limit in (640, 0):
    sys.set_int_max_str_digits(limit)
    print([outcome("1" * digits, "eval", flags) for digits in (641, 5000) for flags in (0, ONLY_AST)])

# The text of a syntax error keeps its line break, unless the tokenizer raised it or has gone on.
for source in "a b", "a b\nc\n", "x = (1,\n", "x = (1,\n2,\n", "'abc\n", "f(a\n b)\n":
    for mode in "exec", "eval":
        try:
            compile(source, "<text>", mode)
        except SyntaxError as error:
            print(repr(error.text))
