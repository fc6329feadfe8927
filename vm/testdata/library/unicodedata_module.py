import unicodedata as u

CASES = r"""
u.unidata_version, u.name("é"), u.name("각"), u.name("一"), u.name("\n", None), u.lookup("bullet"), u.lookup("KEYCAP DIGIT ONE")
u.category("€"), u.bidirectional("א"), u.east_asian_width("日"), u.combining("\u0301"), u.mirrored("("), u.decomposition("½")
u.decimal("٣"), u.digit("²"), u.numeric("½"), u.decimal("²", -1), u.ucd_3_2_0.category("😀")
[u.normalize(form, "ﬁs\u0307\u0323각") for form in ("NFC", "NFD", "NFKC", "NFKD")], u.is_normalized("NFD", "é")
u.name("\n")
u.lookup("nope")
u.category("ab")
"""

for case in CASES.strip().splitlines():
    try:
        print(ascii(eval(case)))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))
