class Index:
    def __index__(self):
        return 7


class Small(int):
    pass


TOP = 2**63 - 1


CASES = r"""
TOP + 1, -TOP - 2, TOP * TOP, (-TOP - 1) // -1, -(-TOP - 1), 1 << 63, TOP + 1 - 1
divmod(-7, 2), divmod(7, -2), divmod(-(10**30), 7), divmod(10**30, -(10**20) - 1)
-(10**30) % 2**64, -(10**30) & (2**64 - 1), -(10**30) & 255, 10**30 | -5, 10**30 ^ -5, -(10**30) >> 999
(10**400 + 1) / 10**399, (2**53 + 1) / 1, 1 / 10**400, 2**-2, (-1) ** 10**30, 12**30
(2**64) ** 0, (2**64) ** 1, (-3) ** 41, (-(2**70) - 1) ** 3, 7**682 % 10**30, 7**683 % 10**30, True**99
hash(2**122 - 1), hash(2**128 - 1), hash(-(2**61 - 1) * 2**64), hash(3**500)
pow(3, 200, 1009), pow(3, -1, 7), pow(-3, 5, -7), pow(2, 10**20, 10**25 + 9)
pow(2, -1, 4)
10**400 / 1
1 << -1
1 % 0
int(" -1_000 "), int("ff", 16), int("0b11", 0), int("١٢"), int(b"12"), int(-2.9), int(1e22), int(Index())
int("017", 0)
int("1" * 4301)
str(10**4300)
int([])
round(25, -1), round(35, -1), round(-(10**25) - 5, -1), round(7, -99), round(7, 2)
(-129).to_bytes(2, "little", signed=True), int.from_bytes(b"\xff" * 9, "big", signed=True)
(256).to_bytes(1, "big")
(-255).bit_length(), (2**70 - 1).bit_count(), hash(2**61), hash(-1), hash(-(10**30))
type(Small(5) + 1), type(+Small(5)), type(Small.from_bytes(b"a", "big")), Small(10**30) == 10**30
True & False, True | 2, True + True, True ^ True, bool([]), True.real
"""

for case in CASES.strip().splitlines():
    try:
        print(ascii(eval(case)))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))
