"""Tuples as keys: shortest paths over a grid, and a game of life on a set."""
import heapq


def cheapest(size: int) -> int:
    best = {(0, 0): 0}
    queue = [(0, (0, 0))]
    while queue:
        cost, (x, y) = heapq.heappop(queue)
        if cost > best[x, y]:
            continue
        for step in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if 0 <= step[0] < size and 0 <= step[1] < size:
                total = cost + (step[0] * 31 + step[1] * 17) % 9 + 1
                if step not in best or total < best[step]:
                    best[step] = total
                    heapq.heappush(queue, (total, step))
    return best[size - 1, size - 1]


def life(cells: set[tuple[int, int]], generations: int) -> int:
    for _ in range(generations):
        neighbours: dict[tuple[int, int], int] = {}
        for x, y in cells:
            for dx in (-1, 0, 1):
                for dy in (-1, 0, 1):
                    if dx or dy:
                        key = (x + dx, y + dy)
                        neighbours[key] = neighbours.get(key, 0) + 1
        cells = {cell for cell, count in neighbours.items() if count == 3 or count == 2 and cell in cells}
    return len(cells)


print(cheapest(300), life({(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}, 800))
