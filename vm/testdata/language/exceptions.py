# Handlers, finally blocks, chaining, and what is being handled.

import sys

from outcomes import show


def chain(error):
    return [] if error is None else [(type(error).__name__, error.__suppress_context__), *chain(error.__context__)]

def nested():
    try:
        1 / 0
    except ZeroDivisionError:
        try:
            try:
                [][0]
            except IndexError as error:
                raise KeyError(1) from error
        except KeyError as error:
            print(chain(error), sys.exc_info()[0])
        print(sys.exc_info()[0])
        raise

def exits():
    for i in range(4):
        try:
            try:
                if i == 0: continue
                if i == 1: raise ValueError(i)
                if i == 3: return "returned"
            except ValueError:
                continue
            else:
                print("else", i)
            finally:
                print("inner", i, sys.exc_info()[0])
        finally:
            print("outer", i)

class Manager:
    def __init__(self, name, swallow=False): self.name, self.swallow = name, swallow
    def __enter__(self): return self.name
    def __exit__(self, kind, error, traceback):
        print("exit", self.name, kind, traceback and traceback.tb_frame.f_code.co_name)
        return self.swallow

def managed():
    with Manager("a", True) as a, Manager("b") as b:
        raise OSError(a + b)
    for _ in range(2):
        with Manager("c"):
            break
    with Manager("d") as d:
        return d

def unmanaged(value):
    with value: pass
class Half:
    def __enter__(self): pass
def throw(value, cause=None): raise value from cause
def bare(): raise
def wrong_class():
    try: 1 / 0
    except (ValueError, 1): pass
def asserted(): assert 0, "no"

show(nested, exits, managed, lambda: unmanaged(1), lambda: unmanaged(Half()), lambda: throw(1), lambda: throw(ValueError, 1),
     bare, wrong_class, asserted, sys.exc_info)
try:
    nested()
except ZeroDivisionError as error:
    traceback = error.__traceback__
    while traceback:
        print(traceback.tb_frame.f_code.co_name, traceback.tb_lineno)
        traceback = traceback.tb_next
show(lambda: error)
