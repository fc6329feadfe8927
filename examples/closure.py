"""A closure, seen from inside: one code object, two functions, and a cell for each."""


def make_counter(step: int) -> object:
    total = 0

    def count() -> int:
        nonlocal total
        total += step
        return total

    return count


by_one, by_ten = make_counter(1), make_counter(10)
print("counts:", by_one(), by_one(), by_ten())
print("one code object:", by_one.__code__ is by_ten.__code__)
print("its freevars:", by_one.__code__.co_freevars)
print("by_one's cells:", [cell.cell_contents for cell in by_one.__closure__])
