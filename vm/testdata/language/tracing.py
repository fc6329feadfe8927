# The events of sys.settrace and sys.setprofile.

import sys

from outcomes import show


def work(n):
    total = 0
    for i in range(n):
        total += i
    try:
        fail()
    except ValueError:
        pass
    return total + next(counter())
def fail(): raise ValueError
def counter():
    yield 1

events = []
def trace(frame, event, arg):
    if frame.f_code.co_name != "counter" or len(events) < 18:
        events.append((frame.f_code.co_name, event, frame.f_lineno - work.__code__.co_firstlineno))
    return trace

def running():
    sys._getframe().f_trace = trace
    sys.settrace(trace)
    x = 1
    sys.settrace(None)

sys.settrace(trace)
work(2)
sys.settrace(None)
running()
print(*events, sep="\n")
