import operator
from operator import *

from outcomes import check

check(r'''
len(operator.__all__), sorted(name for name in dir(operator) if name.startswith("__") and name[2:-2] + "_" in operator.__all__)
add(1, 2), sub(1, 2), floordiv(7, 2), and_(6, 3), pow(2, 3), lt(1, 2), neg(1), invert(1), not_([]), truth([0]), is_(None, None)
a = [1]; iadd(a, "b") is a, iconcat(a, [2]), concat("a", "b"), setitem(a, 0, 5), delitem(a, 1), getitem(a, 0), contains(a, 2)
concat(1, 2)
countOf("aba", "a"), indexOf("aba", "b"), index(True), length_hint(iter("ab")), length_hint(1, 7), call(dict, a=1)
indexOf([], 1)
itemgetter(1)("ab"), itemgetter(-1, 0)([1, 2]), attrgetter("real.imag", "real")(3), methodcaller("split", sep="-")("a-b")
itemgetter(1, "a"), attrgetter("a.b"), methodcaller("f", 1, k=2), itemgetter(1).__reduce__()
attrgetter(1)
itemgetter(0)()
''')
