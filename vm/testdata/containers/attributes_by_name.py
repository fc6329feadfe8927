# A built-in that uses attributes by name remembers where they were, until a class changes.
import logging


class Record:
    exc_info = exc_text = stack_info = None
    def getMessage(self): return "plain"


class Child(Record):
    pass


def show(*records):
    formatter = logging.Formatter()
    print([{formatter.format(record) for _ in range(30)} for record in records])


first, second = Record(), Child()
show(first, second)
Record.stack_info = "class"
second.exc_text = "own"
show(first, second)
Record.getMessage = lambda self: "replaced"
first.getMessage = lambda: "instance"
show(first, second)
Record.stack_info = property(lambda self: "property")
Child.getMessage = staticmethod(lambda: "static")
del first.getMessage, second.exc_text
show(first, second)
stored = []
Child.message = property(lambda self: "hidden", lambda self, value: stored.append(value))
Record.__setattr__ = lambda self, name, value: object.__setattr__(self, name, value.upper())
show(first, second)
print(len(stored), set(stored))
Record.__getattribute__ = lambda self, name: "hook" if name == "exc_text" else object.__getattribute__(self, name)
show(first, second)
