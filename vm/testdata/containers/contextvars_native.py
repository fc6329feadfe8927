from _contextvars import Context, ContextVar, Token, copy_context

from outcomes import check

v = ContextVar("v")

check(r'''
v.get(0), ContextVar("w", default=1).get(), v.name
token = v.set(1); token.old_value is Token.MISSING, token.var is v, v.get()
c = copy_context(); c.run(v.set, 2).old_value, c[v], v.get(), len(c), v in c, list(c.values()), c == c.copy()
Context().run(v.get, "unset"), Context().get(v)
v.reset(token), v.get("unset")
c[1]
Context(1)
Token()
''')
