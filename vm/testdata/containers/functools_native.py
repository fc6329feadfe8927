from _functools import _lru_cache_wrapper, cmp_to_key, partial, reduce

from outcomes import check


def echo(*args, **keywords): return args, keywords

def cached(maxsize, typed=False): return _lru_cache_wrapper(echo, maxsize, typed, lambda *info: info)


check(r'''
p = partial(echo, 1, a=2); p(3, b=4), p(a=5), p.args, p.keywords, partial(p, 6).args, partial(max, 1, key=abs)
partial(1)
p.args = (); p
p.__setstate__((echo, (9,), None, None)); p(), p.__reduce__()[2][1:]
reduce(pow, [2, 3, 2]), reduce(pow, [], 1)
reduce(pow, [])
reduce(pow, 1)
sorted([1, 3, 2], key=cmp_to_key(lambda a, b: b - a)), cmp_to_key(max)(obj=1).obj
f = cached(2); [f(n) for n in (1, 2, 1, 3, 1, 2)], f.cache_info()
f = cached(None, True); f(1), f(1.0), f(a=1), f(a=1), f.cache_info(), f.cache_clear(), f.cache_info()
f([])
f = cached(0); f([]), f.cache_info()
''')
