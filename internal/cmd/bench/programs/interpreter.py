"""Polymorphic method calls: parsing arithmetic to a tree, and evaluating it."""


class Node:
    def __init__(self, *children: "Node") -> None:
        self.children = children

    def size(self) -> int:
        return 1 + sum(child.size() for child in self.children)


class Number(Node):
    def __init__(self, value: int) -> None:
        super().__init__()
        self.value = value

    def evaluate(self, scope: dict[str, int]) -> int:
        return self.value


class Variable(Node):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def evaluate(self, scope: dict[str, int]) -> int:
        return scope[self.name]


class Operation(Node):
    def __init__(self, left: Node, right: Node) -> None:
        super().__init__(left, right)
        self.left = left
        self.right = right

    def evaluate(self, scope: dict[str, int]) -> int:
        return self.apply(self.left.evaluate(scope), self.right.evaluate(scope))


class Sum(Operation):
    def apply(self, a: int, b: int) -> int:
        return a + b


class Difference(Operation):
    def apply(self, a: int, b: int) -> int:
        return a - b


class Product(Operation):
    def apply(self, a: int, b: int) -> int:
        return a * b % 10007


class Parser:
    def __init__(self, text: str) -> None:
        self.tokens = text.replace("(", " ( ").replace(")", " ) ").split() + [""]
        self.position = 0

    def peek(self) -> str:
        return self.tokens[self.position]

    def take(self) -> str:
        self.position += 1
        return self.tokens[self.position - 1]

    def expression(self) -> Node:
        node = self.term()
        while self.peek() in ("+", "-"):
            node = (Sum if self.take() == "+" else Difference)(node, self.term())
        return node

    def term(self) -> Node:
        node = self.atom()
        while self.peek() == "*":
            self.take()
            node = Product(node, self.atom())
        return node

    def atom(self) -> Node:
        token = self.take()
        if token == "(":
            node = self.expression()
            self.take()
            return node
        return Number(int(token)) if token.isdigit() else Variable(token)


def main() -> None:
    total = 0
    for i in range(2500):
        tree = Parser(" + ".join(f"(x * {i + k} - y) * (y + {k} * (x - 3))" for k in range(5))).expression()
        total += tree.size()
        for x in range(20):
            total += tree.evaluate({"x": x, "y": i})
    print(total)


main()
