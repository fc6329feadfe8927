"""Numeric loops: the power method, relaxation on a grid class, elimination and sampling."""
import math


def entry(i, j):
    return 1.0 / ((i + j) * (i + j + 1) // 2 + i + 1)


def times(vector, transposed):
    result = []
    for i in range(len(vector)):
        total = 0
        for j, x in enumerate(vector):
            total += (entry(j, i) if transposed else entry(i, j)) * x
        result.append(total)
    return result


def norm(size):
    u = [1] * size
    for _ in range(8):
        v = times(times(u, False), True)
        length = math.sqrt(sum(x * x for x in v))
        u = [x / length for x in v]
    return length**0.5


class Grid:
    def __init__(self, width, height):
        self.width, self.height, self.data = width, height, [0.0] * (width * height)

    def index(self, x, y):
        if 0 <= x < self.width and 0 <= y < self.height:
            return y * self.width + x
        raise IndexError((x, y))

    def __getitem__(self, point):
        x, y = point
        return self.data[self.index(x, y)]

    def __setitem__(self, point, value):
        x, y = point
        self.data[self.index(x, y)] = value


def relax(size, rounds):
    grid = Grid(size, size)
    for x in range(size):
        grid[x, 0] = 100.0
    for _ in range(rounds):
        for y in range(1, size - 1):
            for x in range(1, size - 1):
                grid[x, y] = 0.3 * (grid[x, y - 1] + grid[x, y + 1] + grid[x - 1, y] + grid[x + 1, y]) - 0.2 * grid[x, y]
    return grid[size // 2, 3]


def determinant(size):
    rows = [[math.sin(i * j + 1) + (i == j) for j in range(size)] for i in range(size)]
    log = 0.0
    for k in range(size):
        best = max(range(k, size), key=lambda i: abs(rows[i][k]))
        rows[k], rows[best] = rows[best], rows[k]
        log += math.log(abs(rows[k][k]))
        for i in range(k + 1, size):
            factor = rows[i][k] / rows[k][k]
            for j in range(k + 1, size):
                rows[i][j] -= factor * rows[k][j]
    return log


def sample(count):
    seed, inside = 12345, 0
    for _ in range(count):
        seed = seed * 16807 % 2147483647
        x = float(seed) / 2147483647
        seed = seed * 16807 % 2147483647
        if x**2 + (seed / 2147483647) ** 2 <= 1.0:
            inside += 1
    return 4 * inside / count


print(f"{norm(130):.6f} {relax(60, 25):.6f} {determinant(150):.4f} {sample(300_000):.5f}")
