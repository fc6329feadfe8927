from bisect import *
from heapq import *

from outcomes import check

data = [n * 37 % 101 for n in range(40)]

class Clears:
    def __lt__(self, other): heap.clear(); return True


check(r'''
heap = data[:]; heapify(heap); heap
heappush(heap, -1), heappushpop(heap, 50), heapreplace(heap, 200), [heappop(heap) for _ in range(5)], heap
heappop([])
heappush((), 1)
heap = [Clears(), Clears()]; heappush(heap, Clears())
nsmallest(3, data), nlargest(3, data), nsmallest(4, data, key=lambda n: n % 3), nlargest(4, data, key=lambda n: n % 3)
nsmallest(0, data), nlargest(9, "ab")
list(merge([1, 3], [], [1.0, 2])), list(merge(["bb", "a"], ["cc"], key=len, reverse=True)), list(merge())
a = [1, 2, 2, 3]; bisect_left(a, 2), bisect(a, 2), bisect(a, 2, 0, 1), bisect_left(a, 4, key=lambda n: 2 * n), bisect(range(10**15), 5)
insort(a, 2.0); insort_left(a, 1.0); a
bisect(a, 1, -1)
''')
