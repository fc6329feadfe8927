# needs: 3.11
from outcomes import show


def handle(error):
    try:
        raise error
    except* ValueError as group:
        print("values", group.exceptions)
    except* KeyError:
        raise TypeError("new")

show(lambda: handle(ValueError(1)), lambda: handle(ExceptionGroup("g", [ValueError(1), OSError(2)])),
     lambda: handle(ExceptionGroup("g", [KeyError(1), OSError(2)])))
