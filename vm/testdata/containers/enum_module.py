from enum import *

from outcomes import check


class Color(Enum):
    RED = 1
    CRIMSON = 1
    GREEN = auto()
    value = [3]
    helper = nonmember(4)
    @classmethod
    def _missing_(cls, value): return cls.__members__.get(str(value).upper())

class Planet(Enum):
    EARTH = (6, 2)
    def __init__(self, mass, radius): self.gravity = mass / radius

class Mode(Flag):
    READ = auto()
    WRITE = auto()
    RUN = auto()
    ALL = 7

class Bits(IntFlag):
    LOW = 1
    HIGH = 4

class Word(StrEnum):
    HELLO = auto()


check(r'''
Color, list(Color), Color.CRIMSON, Color(2), Color["RED"], Color([3]), Color("green"), len(Color), Color.helper, list(Color.__members__)
str(Color.RED), f"{Color.RED:>12}", Color.RED.name, Color.value.value, Color.RED in Color, 2 in Color, dir(Color.RED)
Color(9)
Color.RED = 2; Color
Color.RED.value = 2; Color
type("More", (Color,), {})
Planet.EARTH.gravity, Planet(6, 2)
Mode.READ | Mode.RUN, ~Mode.READ, Mode(0), Mode(7), list(Mode.ALL), Mode.READ in Mode.ALL, len(Mode(3)), list(Mode), Mode(-2)
Mode(8)
Mode.READ | 1
Bits.LOW | 8, Bits(2), ~Bits.LOW, str(Bits.HIGH), Bits.LOW + 1, 5 & Bits.HIGH
Word.HELLO, str(Word.HELLO), Word("hello").upper()
StrEnum("Bad", {"A": 1})
Animal = IntEnum("Animal", "ANT, BEE", start=5); list(Animal), Animal.__module__, list(Enum("E", [("A", "a")]))
Enum("E", "A A")
unique(Color)
verify(CONTINUOUS)(Enum("Gaps", {"A": 1, "B": 4}))
verify(NAMED_FLAGS)(Flag("Loose", {"A": 1, "B": 7}))
''')
