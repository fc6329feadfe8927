"""decimal: invoices rounded to the cent, and a loan at full precision."""

from decimal import ROUND_HALF_UP, Decimal


def main() -> None:
    cent, tax = Decimal("0.01"), Decimal("1.0825")
    total, size = Decimal(0), 0
    for n in range(300_000):
        price = Decimal(f"{n % 977}.{n % 100:02}")
        line = (price * (n % 7) * tax).quantize(cent, ROUND_HALF_UP)
        if line > 1000:
            line -= line / 20
        total += line
        size += len(str(line))
    balance, rate = Decimal(250_000), Decimal("0.043") / 365
    for _ in range(100_000):
        balance += balance * rate - 29
    print(total, size, balance)


main()
