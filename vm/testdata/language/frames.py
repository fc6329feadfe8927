# Frames, f_locals and code objects.

import sys

from outcomes import show


def change(frame): frame.f_locals["x"] = "written"
def written():
    x = 1
    return x, change(sys._getframe()), x
def finished(a):
    b = lambda: a
    return sys._getframe()
def answer(): return "question"

frame = finished(1)
show(written, lambda: sorted(frame.f_locals), lambda: frame.f_locals["a"], lambda: frame.f_back.f_code.co_name,
     lambda: frame.f_lineno, frame.clear, lambda: len(frame.f_locals), lambda: sys._getframe().clear())
code = answer.__code__
changed = code.replace(co_name="other", co_consts=tuple([] if c == "question" else c for c in code.co_consts))
show(lambda: type(answer)(changed, {})(), lambda: (changed.co_name, code == code.replace(), code == changed),
     lambda: code.replace(co_nlocals=3))
