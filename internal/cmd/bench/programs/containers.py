"""collections: named tuples, counters, chains and queues."""

from collections import ChainMap, Counter, OrderedDict, defaultdict, deque, namedtuple

Sale = namedtuple("Sale", "shop item count")


def main() -> None:
    prices = ChainMap({n: 1 for n in range(0, 90, 9)}, {n: n for n in range(90)})
    recent: deque[Sale] = deque(maxlen=50)
    sold: Counter[int] = Counter()
    by_shop: defaultdict[int, list[int]] = defaultdict(list)
    last_seen: OrderedDict[int, Sale] = OrderedDict()
    total = 0
    for n in range(300_000):
        sale = Sale(n % 13, n * n % 89, count=n % 4)
        recent.append(sale)
        sold[sale.item] += sale.count
        by_shop[sale.shop].append(prices[sale.item])
        last_seen[sale.item] = sale
        last_seen.move_to_end(sale.item)
        if n % 50 == 0:
            window = Counter(s._replace(count=0).item for s in recent)
            total += (window & sold).total() + window.most_common(3)[0][1] + len(sale._asdict())
    print(total, sold.most_common(2), sum(map(sum, by_shop.values())), next(iter(last_seen)))


main()
