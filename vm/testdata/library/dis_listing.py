import dis


def sample(items, total=0):
    for item in items:
        try:
            total += item.size(1) if item is not None else -1
        except KeyError:
            print(f"{item!r}", total < 2)
    return total


dis.dis(sample)
print(dis.Bytecode(sample, first_line=100, current_offset=2).dis().splitlines()[:4])
