"""csv: writing and reading rows, as lists and as dicts."""

import csv
import io


def main() -> None:
    names = ["id", "name", "city", "note", "price"]
    rows = [[n, f"item {n}", "São Paulo" if n % 7 else "Oslo", 'a "b", c' * (n % 3), n / 8] for n in range(20_000)]
    size = 0
    for _ in range(5):
        plain = io.StringIO()
        csv.writer(plain).writerows([names, *rows])
        size += sum(len(row[3]) for row in csv.reader(io.StringIO(plain.getvalue())))
        keyed = io.StringIO()
        csv.DictWriter(keyed, names, delimiter=";").writerows(csv.DictReader(io.StringIO(plain.getvalue())))
        size += len(keyed.getvalue())
    print(size)


main()
