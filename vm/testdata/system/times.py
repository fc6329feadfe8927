import time

for seconds in 0, 951782400.9, -1.5, 1735689599:
    at = time.gmtime(seconds)
    print(at, time.asctime(at))
    print(time.strftime("%a %A %b %B %c|%C %d %D %e %F %G %g %H %I %j %k %l %m %M %p %R %S %T %u %U %V %w %W %y %z %%", at))
print(time.strftime("%-d %_m %^a %5Y %q %", time.gmtime(0)), time.strptime("2024-02-29 13", "%Y-%m-%d %H"))
print(time.struct_time(range(9)).tm_zone, time.gmtime(0).tm_gmtoff, time.struct_time.n_fields)
for action in lambda: time.sleep(-1), lambda: time.asctime((2000, 13, 1, 0, 0, 0, 0, 1, 0)), lambda: time.gmtime(1e300), lambda: time.struct_time([1]):
    try:
        action()
    except Exception as e:
        print(type(e).__name__, e)
start = time.monotonic()
time.sleep(0.002)
print(time.monotonic() - start >= 0.002)
