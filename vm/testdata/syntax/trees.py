import _ast
from _ast import *

AT = dict(lineno=1, col_offset=0)


def parse(source, mode="exec", flags=0):
    return compile(source, "<tree>", mode, PyCF_ONLY_AST | flags)


def show(value):
    if isinstance(value, AST):
        return f"{type(value).__name__}({', '.join(show(getattr(value, name)) for name in value._fields)})"
    return f"[{', '.join(map(show, value))}]" if isinstance(value, list) else repr(value)


def attempt(action):
    try:
        print(action())
    except (TypeError, ValueError, SyntaxError, RecursionError) as error:
        print(type(error).__name__, str(error).split(" while ")[0])


def expression(node):
    attempt(lambda: eval(compile(Expression(node), "<tree>", "eval")))


def statement(node):
    attempt(lambda: exec(compile(Module([node], []), "<tree>", "exec")))


print(sum(isinstance(value, type) and value.__name__[:3] not in ("Tem", "Int") for value in vars(_ast).values()))
print(Name.__mro__, Name._fields, Name._attributes, Name.__match_args__, Return.value, arguments._attributes)
print(Dict._field_types, Return._field_types, BinOp.__doc__, boolop.__doc__, sep="\n")

tree = parse("def f(a, *, b=1):\n    return {**a, 'k': b} if a else f'{b!r}'\n")
print(show(tree))
print(vars(tree.body[0].args.args[0]))
scope = {}
exec(compile(tree, "<tree>", "exec"), scope)
print(scope["f"]({1: 2}), scope["f"]({}, b="x"), parse(tree) is tree)
print(show(parse("x = 1 # type: int", flags=PyCF_TYPE_COMMENTS)), show(parse("(a) -> b", "func_type")))

tree = parse("1 + 2", "eval")
tree.body.op = Mult()
tree.body.left = Constant((b"a", frozenset([1j]), ...), **AT)
print(eval(compile(tree, "<tree>", "eval")))
match tree.body:
    case BinOp(_, Mult(), Constant(value)):
        print(value)

print(vars(Call(Name("f", **AT)))["args"], type(Name("f").ctx), Name("f").__reduce__()[:2])
attempt(lambda: Name("a", Load(), 3))
attempt(lambda: Pass(1))
attempt(lambda: Name("a", id="b"))
attempt(lambda: parse("1 +"))
attempt(lambda: compile(tree, "<tree>", "exec"))

one = Constant(1, **AT)
loop = UnaryOp(Not(), one, **AT)
loop.operand = loop
for node in [
    Constant(1),
    Constant([], **AT),
    Constant(1, lineno="1", col_offset=0),
    Constant(1, lineno=2, col_offset=0, end_lineno=1),
    Name(1, **AT),
    Name("a", Store(), **AT),
    Name("None", **AT),
    BinOp(one, 1, one, **AT),
    BinOp(None, Add(), one, **AT),
    BoolOp(And(), [one], **AT),
    List((), **AT),
    List([None], **AT),
    Dict([one], [], **AT),
    Compare(one, [], [], **AT),
    ListComp(one, [], **AT),
    Lambda(arguments(defaults=[one]), one, **AT),
    "text",
    loop,
]:
    expression(node)

case = lambda pattern: Match(one, [match_case(pattern, None, [Pass(**AT)])], **AT)
WHOLE = dict(AT, end_lineno=1, end_col_offset=0)
for node in [
    Assign([one], one, **AT),
    Assign([], one, **AT),
    If(one, [], **AT),
    Try([Pass(**AT)], **AT),
    Raise(None, one, **AT),
    Return(**AT),
    case(MatchStar(**WHOLE)),
    case(MatchValue(Constant(None, **AT), **WHOLE)),
    case(MatchOr([], **WHOLE)),
    case(MatchValue(one, **WHOLE)),
]:
    statement(node)
