"""Class attributes, super, properties and a list subclass: cells that are computed from each other."""


class Priority:
    HIGH = NORMAL = LOW = None

    def __init__(self, rank):
        super().__init__()
        self.rank = rank

    @classmethod
    def outranks(cls, a, b):
        return a.rank < b.rank

    @staticmethod
    def lower(a, b):
        return b if a.rank < b.rank else a


Priority.HIGH, Priority.NORMAL, Priority.LOW = Priority(0), Priority(1), Priority(2)


class Way:
    FORWARD = 1
    BACKWARD = -1


class Bag(list):
    pass


class Cell:
    def __init__(self, name, value=0):
        super().__init__()
        self.name = name
        self.value = value
        self.rules = Bag()
        self.priority = Priority.LOW
        self.mark = 0


class Rule:
    def __init__(self, left, right, priority):
        super().__init__()
        self.left, self.right, self.priority = left, right, priority
        self.way = Way.FORWARD
        left.rules.append(self)
        right.rules.append(self)

    def source(self):
        return self.left if self.way == Way.FORWARD else self.right

    @property
    def result(self):
        return self.right if self.way == Way.FORWARD else self.left

    def plan(self, cell):
        self.way = Way.FORWARD if cell is self.left else Way.BACKWARD
        self.result.priority = Priority.lower(self.priority, cell.priority)
        return not Priority.outranks(self.result.priority, Priority.NORMAL)


class Copy(Rule):
    def apply(self):
        self.result.value = self.source().value


class Offset(Rule):
    def __init__(self, left, right, priority, offset=1):
        super().__init__(left, right, priority)
        self.offset = offset

    def plan(self, cell):
        return super().plan(cell) and self.offset != 0

    def apply(self):
        self.result.value = self.source().value + self.offset * self.way


class Plan:
    def __init__(self, start, mark):
        self.rules, pending = [], Bag([start])
        start.mark = mark
        while len(pending):
            cell = pending.pop(0)
            for rule in cell.rules:
                if (rule.left.mark != mark or rule.right.mark != mark) and rule.plan(cell):
                    rule.result.mark = mark
                    pending.append(rule.result)
                    self.rules.append(rule)

    def __len__(self):
        return len(self.rules)

    def __getitem__(self, index):
        return self.rules[index]


def session(size):
    cells = [Cell("c%s" % i) for i in range(size)]
    for i in range(size - 1):
        Copy(cells[i], cells[i + 1], Priority.HIGH) if i % 3 else Offset(cells[i], cells[i + 1], Priority.NORMAL, offset=i + 1)
    total = 0
    for mark, start in enumerate((cells[0], cells[-1]), 1):
        plan = Plan(start, mark)
        for value in range(12):
            start.value = value
            for i in range(len(plan)):
                plan[i].apply()
            total += cells[size // 2].value
    return total


print(sum(session(100) for _ in range(400)))
