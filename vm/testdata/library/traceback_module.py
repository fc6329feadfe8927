# needs: 3.11
import linecache, sys, traceback

SOURCE = """\
def lookup(table, key):
    return 1 + table[key]["inner"] * 2

def dive(depth):
    return dive(depth - 1) if depth else lookup(
        {"k": {}},
        "k",
    )

def fail():
    try:
        dive(6)
    except KeyError as error:
        error.add_note("a note\\nof two lines")
        raise ExceptionGroup("several", [error, SyntaxError("bad", ("f.py", 1, 3, "a $ b\\n", 1, 4))]) from ValueError("cause")

def misspell(length):
    return lenght
"""
linecache.cache["<made>"] = len(SOURCE), None, SOURCE.splitlines(True), "<made>"
exec(compile(SOURCE, "<made>", "exec"))


def caught(function, *args):
    try:
        function(*args)
    except Exception as error:
        return error.with_traceback(error.__traceback__.tb_next)


group, error = caught(fail), caught(dive, 0)
traceback.print_exception(group, file=sys.stdout)
print(traceback.format_exception_only(group, show_group=True))
print(traceback.format_exception(error, limit=-1, colorize=True), traceback.format_exception(caught(misspell, 1), limit=0))
summary = traceback.TracebackException.from_exception(group, max_group_width=1, limit=0)
summary.print(file=sys.stdout, chain=False)
print(summary, summary.exc_type_str, summary.__cause__, summary.__context__, summary == summary, len(summary.exceptions))

stack = traceback.extract_tb(error.__traceback__)
print(stack, tuple(stack[1]), stack[0].end_lineno, stack[1].colno, stack[1] == ("<made>", 2, "lookup", stack[1].line))
print("".join(traceback.StackSummary.extract(traceback.walk_tb(error.__traceback__), capture_locals=True).format()))
print(traceback.format_list([("given.py", 7, "name", "  text  ")]), [frame.name for frame in traceback.extract_stack(limit=1)])


class Terse(traceback.StackSummary):
    def format_frame_summary(self, frame, **options):
        return None if frame.name == "dive" else f"{frame.name}\n"


print(Terse(stack).format(), traceback.format_exc(), traceback.format_exception(None, None, None))
traceback.clear_frames(error.__traceback__)
print(error.__traceback__.tb_frame.f_locals)
for arguments in (42,), (Exception, Exception()):
    print(repr(caught(traceback.format_exception, *arguments)))
