"""Lists and small integers: a sieve, edit distance, queens and a matrix product."""


def count_primes(limit: int) -> int:
    is_prime = [True] * limit
    for n in range(2, int(limit**0.5) + 1):
        if is_prime[n]:
            for multiple in range(n * n, limit, n):
                is_prime[multiple] = False
    return sum(is_prime) - 2


def edit_distance(a: str, b: str) -> int:
    previous = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        row = [i]
        for j, y in enumerate(b, 1):
            row.append(min(previous[j] + 1, row[-1] + 1, previous[j - 1] + (x != y)))
        previous = row
    return previous[-1]


def queens(size: int, placed: list[int]) -> int:
    if len(placed) == size:
        return 1
    total = 0
    for column in range(size):
        for row, other in enumerate(placed):
            if other == column or abs(other - column) == len(placed) - row:
                break
        else:
            total += queens(size, placed + [column])
    return total


def multiply(a: list[list[int]], b: list[list[int]]) -> list[list[int]]:
    size = len(a)
    product = [[0] * size for _ in range(size)]
    for i in range(size):
        for j in range(size):
            for k in range(size):
                product[i][j] += a[i][k] * b[k][j]
    return product


matrix = [[(i * j + 1) % 13 for j in range(120)] for i in range(120)]
print(count_primes(1_000_000), edit_distance("kitten sat " * 80, "sitting cat" * 80), queens(9, []), multiply(matrix, matrix)[7][9])
