from _abc import _abc_init, _abc_instancecheck, _abc_register, _abc_subclasscheck, get_cache_token

from outcomes import check


class Meta(type):
    def __init__(cls, *args): _abc_init(cls)
    def __instancecheck__(cls, instance): return _abc_instancecheck(cls, instance)
    def __subclasscheck__(cls, subclass): return _abc_subclasscheck(cls, subclass)

def abstract(function):
    function.__isabstractmethod__ = True
    return function

class Shape(metaclass=Meta):
    __abc_tpflags__ = 1 << 5
    @abstract
    def area(self): pass

class Vague(Shape): pass

class Row:
    def __len__(self): return 0

def is_empty_sequence(value):
    match value:
        case []: return True
    return False


check(r'''
Vague.__abstractmethods__, hasattr(Shape, "__abc_tpflags__")
Vague()
isinstance(Row(), Shape), is_empty_sequence(Row())
token = get_cache_token(); _abc_register(Vague, Row); get_cache_token() - token
isinstance(Row(), Shape), issubclass(Row, Vague), issubclass(int, Shape), is_empty_sequence(Row())
_abc_register(Vague, Shape)
_abc_register(Shape, 1)
issubclass(1, Shape)
''')
