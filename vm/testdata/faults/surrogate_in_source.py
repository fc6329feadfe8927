# Source that cannot be encoded is refused before it is read.
from outcomes import attempt

print(attempt(compile, "x = '\udcff'", "f.py", "exec"))
print(attempt(eval, "\ud800"))
