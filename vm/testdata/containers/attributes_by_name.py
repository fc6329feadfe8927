# A built-in that reads attributes by name remembers where they were, until a class changes.
from collections import UserList


class Listed(UserList):
    pass


def lengths(*objects):
    return [{listed.count(1) for _ in range(30)} for listed in objects]


first, second = Listed([1]), Listed([1, 1])
print(lengths(first, second), [len(first.copy()) for _ in range(30)][-1])
vars(second)["data"] = [1] * 3
print(lengths(first, second))
Listed.data = property(lambda self: [1] * 4, lambda self, value: print("set"))
print(lengths(first, second), Listed([5]))
del Listed.data, first.data
Listed.data = [1] * 5
print(lengths(first, second))
Listed.data = [1] * 6
print(lengths(first, second))
