"""Slices, sets and generator expressions: sorting pancakes, and placing queens."""


def orders(count):
    items, counters = list(range(count)), [0] * count
    yield items[:]
    i = 1
    while i < count:
        if counters[i] < i:
            j = counters[i] if i % 2 else 0
            items[i], items[j] = items[j], items[i]
            yield items[:]
            counters[i] += 1
            i = 1
        else:
            counters[i] = 0
            i += 1


def most_flips(count):
    most = 0
    for stack in orders(count):
        flips, top = 0, stack[0]
        while top:
            stack[: top + 1] = stack[top::-1]
            flips += 1
            top = stack[0]
        most = max(most, flips)
    return most


def queens(count):
    columns = range(count)
    for order in orders(count):
        rows = tuple(order[i] for i in columns)
        if count == len(set(rows[i] + i for i in columns)) == len(set(rows[i] - i for i in columns)):
            yield rows


print(most_flips(9), len(list(queens(8))))
