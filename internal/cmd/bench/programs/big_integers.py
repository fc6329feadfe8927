"""Big integers: digits of pi by a spigot, factorials and modular powers."""


def pi_digits(count: int) -> list[int]:
    digits = []
    q, r, t, i = 1, 180, 60, 2
    while len(digits) < count:
        u = 3 * (3 * i + 1) * (3 * i + 2)
        digit = (q * (27 * i - 12) + 5 * r) // (5 * t)
        digits.append(digit)
        q, r, t, i = 10 * q * i * (2 * i - 1), 10 * u * (q * (5 * i - 2) + r - digit * t), t * u, i + 1
    return digits


def factorial(n: int) -> int:
    product = 1
    for i in range(2, n + 1):
        product *= i
    return product


def hash_chain(rounds: int) -> int:
    state = 0xCBF29CE484222325
    for i in range(rounds):
        state = ((state ^ i) * 0x100000001B3) & 0xFFFFFFFFFFFFFFFF
    return state


print(sum(pi_digits(2500)), factorial(12_000).bit_length(), hash_chain(500_000))
print(sum(pow(3, 2**521 - k, 2**521 - 1) % 1000 for k in range(100)))
