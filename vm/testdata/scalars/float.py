INF, NAN = float("inf"), float("nan")


CASES = r"""
0.1 + 0.2, 1e16, 1e15, 1e-4, 1e-5, -0.0, 5e-324, INF - INF
float(" 1_0.5e1 "), float("-Infinity"), float("٣.٥"), float(b"1.5"), float(10**22)
float("1_.5")
float(10**400)
divmod(-7.5, 2), 7.5 % -2.5, -1e-30 % 1, 1 // 0.1, 5 % INF, -5 % INF
2**0.5, 10.0**23, 1.1**-321.5, (-8) ** (1 / 3), NAN**0
0.0**-1
10.0**400
1.0 // 0
2**53 + 1 == 2.0**53, 2**53 + 1 > 2.0**53, 10**400 < INF, NAN != 1, hash(1.0) == hash(1), hash(0.1)
round(0.5), round(1.5), round(2.675, 2), round(0.125, 2), round(-0.001, 1), round(25.0, -1), round(25.1, -1), round(1e300, 400)
round(INF)
round(1.7e308, -308)
(0.1).as_integer_ratio(), (2.0).is_integer(), INF.is_integer(), (0.1).hex(), (5e-324).hex()
float.fromhex("-0x1.8p1"), float.fromhex(" a.8 "), float.fromhex("inf")
float.fromhex("0x1p1024")
complex("1-2j"), complex(" ( j ) "), complex(1j, 1j), complex(-0.0, -0.0), complex(imag=2)
complex("1 + 2j")
(1 + 2j) * (3 - 1j), (1 + 2j) / (3 - 1j), (1 + 2j) ** -3, 1j**0.5, abs(3 + 4j), (1 + 2j).conjugate()
1 + 0j == 1, 2.0**53 + 0j == 2**53 + 1, hash(1.5 + 0j) == hash(1.5)
1j < 2j
0j**-1
abs(complex(1.7e308, 1.7e308))
"""

for case in CASES.strip().splitlines():
    try:
        print(ascii(eval(case)))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))
