"""itertools: searching arrangements, and grouping and windowing a stream."""
from itertools import accumulate, chain, combinations, count, cycle, groupby, islice, pairwise, permutations, product


def shortest_tour(cities: int) -> int:
    distance = {(a, b): (a * 7 + b * 13) % 23 + 1 for a, b in product(range(cities), repeat=2)}
    return min(sum(distance[leg] for leg in pairwise(tour)) for tour in permutations(range(cities)))


def zero_sums(values: list[int]) -> int:
    return sum(1 for a, b, c in combinations(values, 3) if a + b + c == 0)


def streaks(length: int) -> tuple[int, int]:
    steps = islice(cycle(chain(range(-5, 9), range(6, -8, -1))), length)
    heights = list(accumulate(steps))
    longest = max(len(list(run)) for _, run in groupby(heights, key=lambda height: height // 16))
    return longest, sum(i for i, (a, b) in zip(count(), pairwise(heights)) if a < b)


print(shortest_tour(8), zero_sums(list(range(-90, 90))), streaks(600_000))
