"""Comprehensions and unpacking: filtering, indexing and ranking a catalogue."""
from dataclasses import dataclass
from enum import Enum


class Size(Enum):
    SMALL = 1
    LARGE = 2


@dataclass
class Part:
    number: int
    maker: int
    needs: list
    size: Size
    in_stock: bool


class Catalogue:
    def __init__(self, maker, parts):
        self.maker = maker
        parts = [part for part in parts if not self.is_bulky(part)]
        by_number = {part.number: part for part in parts}
        needed = {part.number: [by_number.get(n) for n in part.needs] for part in parts}
        ranked = [(part.maker == maker, any(need and need.in_stock for need in needed[part.number]), -part.number, part) for part in parts]
        ranked.sort(key=lambda row: row[:3])
        self.parts = [row[-1] for row in ranked]
        self.makers = {part.maker for part in parts}

    def is_bulky(self, part):
        return part.in_stock and part.size == Size.LARGE


def checksum(rows):
    total = 0
    for row in rows:
        a, b, c, d, e, f = row
        first, *rest = row
        a, b, c = c, a, b
        total += a - b + c * d - e + f + first + len(rest)
    return total


parts = [Part(n, n % 7, [k * 3 % 100 for k in range(n % 9)], Size.SMALL if n % 3 else Size.LARGE, n % 2 == 0) for n in range(100)]
print(sum(Catalogue(n % 7, parts).parts[0].number for n in range(1500)))
rows = [tuple(range(n, n + 6)) for n in range(500)]
print(sum(checksum(rows) for _ in range(400)))
