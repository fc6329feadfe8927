"""dataclasses and enum: making, comparing, hashing, copying and converting records."""
from dataclasses import asdict, dataclass, field, replace
from enum import Enum


class Status(Enum):
    OPEN = 1
    PAID = 2


@dataclass(frozen=True, order=True)
class Item:
    price: int
    name: str


@dataclass
class Order:
    number: int
    status: Status = Status.OPEN
    items: list[Item] = field(default_factory=list)


orders = [Order(n, items=[Item(n * k % 97, f"item{k}") for k in range(4)]) for n in range(30_000)]
paid = [replace(order, status=Status.PAID) for order in orders if max(order.items).price > 50]
distinct = {item for order in orders for item in order.items}
print(len(paid), len(distinct), sum(order.status.value for order in paid), sum(a == b for a, b in zip(orders, paid)))
print(sum(len(asdict(order)["items"]) for order in paid[:8000]), sum(len(repr(order)) for order in orders[:8000]))
