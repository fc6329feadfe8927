import warnings

def issue():
    for _ in range(2):
        warnings.warn("spam")
        warnings.warn("eggs", DeprecationWarning, stacklevel=2)

for action in "default", "always", "ignore", "module", "once":
    with warnings.catch_warnings(record=True, action=action) as log:
        issue()
    print(action, [(str(w.message), w.category.__name__, w.lineno) for w in log])

with warnings.catch_warnings(record=True) as log:
    warnings.filterwarnings("error", "EG+s")
    try:
        issue()
    except DeprecationWarning as e:
        print(repr(e), len(log))

@warnings.deprecated("old")
def old(x):
    return x
with warnings.catch_warnings(record=True, action="always") as log:
    print(old(1), old.__name__, old.__deprecated__, log[0].lineno)
print(repr(warnings.formatwarning("m", UserWarning, "f.py", 3, " text ")))
