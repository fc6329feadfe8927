import io, warnings


def attempt(function, *args, **kwargs):
    try:
        return function(*args, **kwargs)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def show(log):
    print([(str(w.message), w.category.__name__, w.lineno) for w in log])


for action in "default", "always", "once", "ignore", "error":
    with warnings.catch_warnings(record=True, action=action) as log:
        for _ in range(2):
            result = attempt(warnings.warn, action)
    show(log)
    print(result)

with warnings.catch_warnings(record=True) as log:
    warnings.resetwarnings()
    warnings.filterwarnings("ignore", "QUIET", module="__main__")
    warnings.simplefilter("always", append=True)
    warnings._setoption("e:loud:FutureWarning")
    print([(action, message and message.pattern, category) for action, message, category, _, _ in warnings.filters])
    print([attempt(warnings.warn, text, FutureWarning) for text in ("quiet one", "loud one", "other")])
show(log)
print([attempt(warnings._setoption, option) for option in ("x", "e::Nope", "e::int", "e::::-1", ":::::")])
print(attempt(warnings.simplefilter, "x"), attempt(warnings.filterwarnings, "error", 1), attempt(warnings.catch_warnings().__exit__))

file = io.StringIO()
warnings.showwarning("text", UserWarning, "f.py", 2, file, "  the line ")
warnings.formatwarning = lambda message, *rest: f"<{message}>"
warnings.showwarning("text", UserWarning, "f.py", 2, file)
print(repr(file.getvalue()))
with warnings.catch_warnings(action="always"):
    warnings.showwarning = lambda *details: print("hook", details[:2])
    warnings.warn("to the hook")


@warnings.deprecated("old function")
def function(x):
    return x


@warnings.deprecated("old class", category=FutureWarning)
class Old:
    pass


with warnings.catch_warnings(record=True, action="always") as log:
    print(function(1), function.__name__, function.__deprecated__, attempt(Old, 1))

    class Heir(Old):
        def __init__(self, x):
            pass

    Heir(1)
print([(str(w.message), w.category.__name__) for w in log], attempt(warnings.deprecated, 1), attempt(warnings.deprecated(""), 1))
