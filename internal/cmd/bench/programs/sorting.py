"""Sorting: the built-in sort on numbers, keys and records, and a merge sort in Python."""


def numbers(count: int) -> list[int]:
    values, state = [], 42
    for _ in range(count):
        state = state * 48271 % 2147483647
        values.append(state)
    return values


def merge_sort(items: list[int]) -> list[int]:
    if len(items) < 2:
        return items
    left, right = merge_sort(items[: len(items) // 2]), merge_sort(items[len(items) // 2 :])
    merged, i, j = [], 0, 0
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:
            merged.append(left[i])
            i += 1
        else:
            merged.append(right[j])
            j += 1
    return merged + left[i:] + right[j:]


values = numbers(200_000)
records = [(f"name{value % 5000}", value % 97, value / 3) for value in values[:80_000]]
print(sorted(values)[1000], sorted(values, key=lambda value: -value % 1000)[1000])
print(sorted(records)[1000][:2], sorted(records, key=lambda record: record[2], reverse=True)[1000][:2])
print(merge_sort(values[:100_000])[1000])
