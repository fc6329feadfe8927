from _tokenize import TokenizerIter


def show(lines, **options):
    try:
        for token in TokenizerIter(iter(lines).__next__, extra_tokens=True, **options):
            print(token)
    except SyntaxError as error:
        print(type(error).__name__, error.msg, error.lineno)
    except TypeError as error:
        print(error)


show(["if é: # note\r\n", "\n", '    f"""a\n', '{b}"""'])
show([b"'\xe9'\n"], encoding="latin-1")
show(["    a\n", "  b\n"])
show(["(a\n"])
show([b"a"])


def lines_read(*lines):
    """Linters take the number of lines that were read for the number of the current one."""
    count = 0

    def readline():
        nonlocal count
        count += 1
        return lines[count - 1] if count <= len(lines) else ""

    print([(token[1], count) for token in TokenizerIter(readline, extra_tokens=True)])


lines_read("x = (1,\n", "  2)\n", "if x:\n", '    y = """a\n', 'b"""\n', "\n", "# c\n", "z\n")
lines_read('y = f"""\\\n', "{1}\n", 'z""" \\\n', " + 'a\\\n", "b'\n", "if 1:\n", " \\\n", " pass")
lines_read()
endless = TokenizerIter(lambda: "a\n", extra_tokens=True)
print([next(endless)[1:3] for _ in range(3)])
show(["a", "b\n"])
