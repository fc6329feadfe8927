# Classes that are made in a loop do not pile up, and those that a built-in is gathering are kept.
class Base:
    pass


for _ in range(20_000):
    class Dropped(Base):
        pass

print(len(Base.__subclasses__()) < 10_000)


class Root:
    label = "old"


def make(count):
    for _ in range(count):
        cls = type("Kept", (Root,), {})
        assert cls.label == "old"
        yield cls


for gather in list, tuple, set, lambda classes: sorted(classes, key=id):
    Root.label = "old"
    kept = gather(make(3000))
    Root.label = "new"
    print({cls.label for cls in kept}, set(kept) <= set(Root.__subclasses__()))
