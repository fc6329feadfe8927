CASES = r"""
format(1234567, "+012,"), format(255, "#010_X"), format(-5, "*=6"), format(10**20, "_"), format(8364, "^3c"), format(True, "5")
format(1.5, "10"), format(1e16, ""), format(123.0, ".3"), format(1234.5, "012,.2f"), format(0.25, ".0%"), format(1.0, "#g")
format(-0.001, "z.1f"), format(float("inf"), "08F"), format(1e-5, "G"), format(2.5, ".0f"), format(1 - 2j, ">12.1f"), format(2j, "5")
format("é€a", "😀^7.2"), format("a", "05")
format(1, ".2d")
format("a", "d")
format(1, ",x")
format(1, "abc")
"%5s|%-5r|%.2a|%c%c|%%" % ("é", "a", "é", 8364, "x"), "%+05d %#x %.3d % i %*.*f" % (3, 255, 7, 2.9, 6, 1, 0.25)
"%(a)s %(b(c))d" % {"a": None, "b(c)": 1}, "%s" % [1], "%e %G" % (1234.5, 1e-10), b"%b %5d %r %c" % (b"a", 1, "é", 65)
"%d" % "1"
"%s %s" % (1,)
"%s" % (1, 2)
"é%y" % 1
"{} {!r:>5} {{}}".format(1, "a"), "{0[1]}{0[k].real}{n:{w}.{p}f}".format({1: "a", "k": 2}, n=1, w=6, p=2), "{a}".format_map({"a": 1})
"{} {0}".format(1)
"{1}".format(1)
"{".format()
"{:{:{}}}".format(1, 2, 3)
"""

for case in CASES.strip().splitlines():
    try:
        print(ascii(eval(case)))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))
