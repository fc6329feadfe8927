# needs: 3.11
def group():
    return ExceptionGroup("top", [ValueError(1), ExceptionGroup("inner", [KeyError(2), ValueError(3)]), OSError(4)])

print(group().split(ValueError), group().subgroup(lambda e: e.args == (2,)), group().subgroup(TypeError))
noted = group()
noted.add_note("n")
print([part.__notes__ for part in noted.split(KeyError)], noted)

def attempt(raised, on_value):
    try:
        try:
            raise raised
        except* ValueError as caught:
            print("caught", repr(caught))
            if on_value == "again":
                raise
            if on_value == "new":
                raise TypeError("new")
        except* KeyError:
            pass
    except BaseException as left:
        print("left", repr(left))

for action in "pass", "again", "new":
    attempt(group(), action)
    attempt(ValueError(0), action)
attempt(OSError(), "pass")
