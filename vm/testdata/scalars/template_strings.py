# needs: 3.14
from string.templatelib import Interpolation, Template, convert

name, width = "x", 5
template = t"a{name!r:>{width}}{1 + 1}" + t"b"
print(template)
print(template.values, [type(part).__name__ for part in template])
print(Template("a", "b", Interpolation(1, "n"), Interpolation(2, "m")).strings, convert(name, "r"))
match template.interpolations[0]:
    case Interpolation(value, expression, conversion, spec):
        print(value, expression, conversion, spec)
