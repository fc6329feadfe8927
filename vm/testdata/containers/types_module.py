import types

from outcomes import check


class Entry:
    def __mro_entries__(self, bases): return (int,)

class Meta(type):
    def __getattr__(cls, name): return "from the metaclass"

class Dynamic(metaclass=Meta):
    @types.DynamicClassAttribute
    def name(self): return "from the instance"

@types.coroutine
def pause():
    yield "paused"

async def wait():
    await pause()


check(r'''
sorted(types.__all__)
types.FunctionType is type(wait), types.NoneType, types.MappingProxyType, types.GenericAlias(list, int)
C = types.new_class("C", (Entry(),), {"metaclass": Meta}, lambda ns: ns.update(x=1)); C.__bases__, C.x, type(C)
type(types.get_original_bases(C)[0]), types.get_original_bases(int), types.resolve_bases([int]), types.prepare_class("D", (C,))
types.get_original_bases(1)
Dynamic.name, Dynamic().name
Dynamic().name = 1; 0
wait().send(None)
types.coroutine(1)
''')
