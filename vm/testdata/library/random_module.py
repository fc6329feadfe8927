import random


class Halves(random.Random):
    def random(self):
        return 0.5


random.seed(2024)


CASES = r"""
random.random(), random.getrandbits(70), random.randrange(10**25), random.randrange(50, 0, -7), random.randint(1, 6), random.randbytes(3)
random.choice("abcdef"), random.sample(range(1000), 7), random.sample("abc", 4, counts=[1, 2, 3]), random.choices("abc", [1, 2, 7], k=5)
(lambda x: (random.shuffle(x), x))(list(range(9))), random.Random("text").random(), random.Random(-5).random()
random.uniform(1, 2), random.triangular(), random.gauss(), random.gauss(), random.normalvariate(), random.expovariate(2)
random.gammavariate(0.5, 1), random.betavariate(2, 3), random.vonmisesvariate(0, 4), random.paretovariate(3), random.weibullvariate(1, 2)
random.binomialvariate(20, 0.2), random.binomialvariate(5000, 0.6), Halves().randrange(10)
(lambda state: (random.random(), random.setstate(state), random.random()))(random.getstate())
0 <= random.SystemRandom().randrange(10) < 10
random.randrange(0)
random.choice([])
[random.binomialvariate(n, p) for n in (10.0, 1e6, 10**20, True) for p in (0, 0.3, 0.8, 1)]
random.binomialvariate("3")
random.sample([1], 2)
"""

for case in CASES.strip().splitlines():
    try:
        print(ascii(eval(case)))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))

import random as whole
drawn, by_bits = whole.Random(7), whole.Random(7)
print([drawn.randbytes(n) == by_bits.getrandbits(8 * n).to_bytes(n, "little") for n in range(10)])
