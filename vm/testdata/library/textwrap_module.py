from textwrap import TextWrapper, dedent, fill, indent, shorten, wrap

text = "  Hello there -- you goof-ball, use the -b option!\tA well-known e-mail--like thing.\nSupercalifragilistic-x étés. End"
for width in 1, 7, 12, 30:
    for options in [
        {},
        {"break_long_words": False, "initial_indent": "* "},
        {"break_on_hyphens": False, "drop_whitespace": False},
        {"fix_sentence_endings": True, "expand_tabs": False, "replace_whitespace": False},
        {"max_lines": 3, "placeholder": "…"},
    ]:
        print(wrap(text, width, **options))

print(fill(text, 40, subsequent_indent="    ", tabsize=2), wrap(""), wrap("  "))
print([shorten(text, width) for width in (5, 11, 25, 200)])
print([dedent(s) for s in ("  a\n    b\n \n  c", "\ta\n  b\n", "\n   a\n  b\r\n", "")])
print(repr(indent("a\n\n \nb\r\nc", "> ")), repr(indent("a\n\nb", "+", lambda line: True)))


class Clipping(TextWrapper):
    def _handle_long_word(self, reversed_chunks, cur_line, cur_len, width):
        cur_line.append(reversed_chunks.pop()[: width - cur_len])


print(Clipping(6).wrap("a abcdefghij b"))
for attempt in lambda: wrap("a", 0), lambda: shorten("a", 2):
    try:
        attempt()
    except ValueError as e:
        print(e)
