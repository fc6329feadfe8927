# needs: 3.13
import dis, opcode, sys


def sample(a, b=1):
    c = lambda: a
    try:
        for x in b:
            print(f"{x!r}", a.b(), not x < 1)
    except KeyError:
        y, z = b, x
        from os import sep


for i in dis.get_instructions(sample, first_line=10):
    if not hasattr(i.argval, "co_code"):
        print(i.opcode, repr(i.argval), i.offset, i.starts_line, i.line_number, i.label, i.jump_target, i.end_offset, *i.positions, i, end="")
print(next(i.cache_info for i in dis.Bytecode(sample) if i.opname == "CALL"), dis.Bytecode(sample).exception_entries)
print(dis.findlabels(sample.__code__.co_code), list(dis.findlinestarts(sample.__code__)), list(dis._find_imports(sample.__code__)))
print(dis.code_info("x = y, 1"), dis.pretty_flags(0x823), dis.pretty_flags(0), sep="\n")
dis.dis("f(x)", show_caches=True, show_offsets=True)
dis.dis(compile("a and b", "", "eval").co_code)


class Holder:
    value = 1

    @staticmethod
    def method():
        raise KeyError


dis.dis(Holder)
try:
    Holder.method()
except KeyError as error:
    dis.distb(error.__traceback__.tb_next)
for argument in 1, None:
    try:
        dis.dis(argument)
    except Exception as error:
        print(repr(error))
print(opcode.HAVE_ARGUMENT, opcode.opname[3], opcode.opmap["JUMP"], sorted(opcode.hasjump), sorted(opcode.haslocal), opcode.stack_effect(opcode.opmap["POP_TOP"]))
