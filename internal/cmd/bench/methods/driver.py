"""Times the cases of one section of cases.txtar, or lists what no section covers.

It reads JSON from standard input, and writes a JSON list.
"""

import builtins
import json
import re
import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from time import process_time_ns
from typing import Any

SIZES = 10, 100_000
BATCHES = 4


def words(source: str) -> list[str]:
    return re.findall(r"[A-Za-z_]\w*", source)


def resolve(owner: str) -> Any:
    return getattr(builtins, owner, None) or import_module(owner)


def touch_heap() -> None:
    """Makes garbage, so that no case pays for the first touch of the pages that the heap has grown by."""
    for size in range(0, 200_000, 100):
        bytes(size).ljust(size + 1)


class Fixtures:
    """The values that cases use, each made on first use."""

    def __init__(self, section: dict[str, Any], size: int) -> None:
        self.sources: dict[str, str] = section["fixtures"]
        self.scope: dict[str, Any] = {"__name__": "cases"}
        for owner in section["owners"]:
            if not hasattr(builtins, owner):
                exec(f"import {owner}; from {owner} import *", self.scope)
        self.values: dict[str, Any] = {"n": size}

    def used_by(self, source: str) -> list[str]:
        names = words(re.sub(r"""(f".*?")|\.\w+|'.*?'|".*?\"""", r"\1", source))  # but for attributes and plain strings
        return sorted({name for name in names if name in self.sources or name == "n"})

    def have_size(self, source: str) -> bool:
        return any(name == "n" or self.have_size(self.sources[name]) for name in self.used_by(source))

    def needed_by(self, source: str) -> dict[str, Any]:
        for name in self.used_by(source):
            if name not in self.values:
                expression = self.sources[name]
                self.values[name] = eval(expression, self.scope | self.needed_by(expression))
        return {name: self.values[name] for name in self.used_by(source)}

    def loop(self, case: str) -> Callable[[range], None]:
        """Returns a function that repeats the case, with its fixtures in locals."""
        known = len(self.values)
        values, body = self.needed_by(case), case.replace(" ;; ", "\n  ")
        if len(self.values) > known and self.values["n"] > SIZES[0]:
            touch_heap()
        exec(f"def repeat_case(rounds, {', '.join(values)}):\n for _ in rounds:\n  {body}", self.scope)
        repeat = self.scope.pop("repeat_case")
        return lambda rounds: repeat(rounds, *values.values())


def clock(loop: Callable[[range], None], rounds: int) -> int:
    start = process_time_ns()
    loop(range(rounds))
    return process_time_ns() - start


def measure(loop: Callable[[range], None], budget: int) -> float:
    """Returns the time of a round in the fastest of a few batches, which share the budget."""
    if (spent := clock(loop, 1)) > 20 * budget:  # else that round only warms up
        return spent
    rounds = 1
    while True:
        if (spent := clock(loop, rounds)) >= budget // BATCHES // 2:
            spent = min(spent, *(clock(loop, rounds) for _ in range(BATCHES - 1)))
            if spent >= budget // BATCHES // 8:  # else a pause made the first look long enough, and these time the clock
                return spent / rounds
        rounds *= min(20, budget // BATCHES // max(spent, 1))


def timings(section: dict[str, Any], budget: int) -> Iterator[dict[str, Any]]:
    touch_heap()
    for size in SIZES:
        fixtures = Fixtures(section, size)
        for case in section["cases"]:
            has_size = fixtures.have_size(case)
            try:
                if has_size or size == SIZES[0]:
                    yield {"case": case, "size": size * has_size, "ns": measure(fixtures.loop(case), budget)}
            except Exception as error:
                sys.exit(f"{case}: {error!r}")


def callables(owner: Any) -> Iterator[tuple[str, Any]]:
    """Yields what a module or a class offers to call, but for exceptions."""
    for name in getattr(owner, "__all__", vars(owner)):
        value = getattr(owner, name, None)
        if callable(value) and name[0] != "_" and not (isinstance(value, type) and issubclass(value, BaseException)):
            yield name, value


def missing(sections: list[dict[str, Any]]) -> Iterator[str]:
    named: dict[str, set[str]] = {}
    for section in sections:
        for owner in section["owners"]:
            named.setdefault(owner, set()).update(words(" ".join(section["cases"])), section["untimed"])
    absent: dict[str, list[str]] = {}
    for owner, seen in named.items():
        for name, value in callables(resolve(owner)):
            if any(value is getattr(builtins, other, None) for other in named) or getattr(value, "__abstractmethods__", None):
                continue  # it has a section of its own, or cannot be called
            methods = [method for method, _ in callables(value)] if isinstance(value, type) else []
            unseen = [f"{name}.{method}" for method in methods if method not in seen]
            absent.setdefault(owner, []).extend([name] if name not in seen and len(unseen) == len(methods) else unseen)
    yield from (f"{owner}: {' '.join(names)}" for owner, names in absent.items() if names)
    others = []
    for name in sorted(sys.stdlib_module_names - named.keys()):
        try:
            if name[0] != "_" and not hasattr(import_module(name), "__file__"):
                others.append(name)
        except ImportError:
            pass  # it is not built in
    if others:
        yield f"modules with no section: {' '.join(others)}"


request = json.load(sys.stdin)
json.dump(list(missing(request) if sys.argv[1] == "missing" else timings(request, int(sys.argv[2]))), sys.stdout)
