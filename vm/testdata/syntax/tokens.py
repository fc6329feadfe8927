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
