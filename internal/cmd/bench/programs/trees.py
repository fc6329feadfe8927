"""Allocation: building and dropping binary trees, beside one that stays."""


class Tree:
    def __init__(self, left: "Tree | None", right: "Tree | None") -> None:
        self.left = left
        self.right = right

    def count(self) -> int:
        return 1 if self.left is None else 1 + self.left.count() + self.right.count()


def grow(depth: int) -> Tree:
    return Tree(grow(depth - 1), grow(depth - 1)) if depth else Tree(None, None)


def grow_pairs(depth: int) -> tuple:
    return (grow_pairs(depth - 1), grow_pairs(depth - 1)) if depth else ()


def count_pairs(pair: tuple) -> int:
    return 1 + count_pairs(pair[0]) + count_pairs(pair[1]) if pair else 1


kept = grow(16)
for depth in range(4, 15, 5):
    rounds = 1 << (17 - depth)
    print(sum(grow(depth).count() + count_pairs(grow_pairs(depth)) for _ in range(rounds)))
print(kept.count())
