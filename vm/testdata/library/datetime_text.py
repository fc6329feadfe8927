from datetime import UTC, date, datetime, time, timedelta, timezone


def show(function, *args):
    try:
        print(*args, "->", repr(function(*args)))
    except (TypeError, ValueError) as e:
        print(*args, "->", type(e).__name__, e)


moment = datetime(987, 6, 5, 4, 3, 2, 100, timezone(-timedelta(hours=3, minutes=30), "N%T"))
for spec in "auto", "hours", "minutes", "seconds", "milliseconds", "microseconds", "days":
    show(moment.isoformat, "é", spec)
print(moment, moment.date(), moment.timetz(), time(1), time(1, tzinfo=timezone(timedelta(microseconds=1))))
for layout in "%Y-%m-%d %H:%M:%S.%f", "%z %:z %Z %%f", "%a %A %b %B %j %U %W %G %V %u", "%I%p %y", "":
    print(moment.strftime(layout), format(moment.date(), layout), format(moment.timetz(), layout), sep=" | ")
print(moment.timetuple(), moment.utctimetuple(), date(2024, 12, 31).timetuple())

for text in "2024-02-29 20240229 2024-W09-4 2024W094 2024-W09 2024-0229 2024-02-30 2024-W54-1 2024-2-9 ２０２４-01-01".split():
    show(date.fromisoformat, text)
show(date.fromisoformat, b"2024-01-01")
for text in "04 T0403 04:03:02,5 040302.1234567 04:0302 04:03Z 04+01 04:03-01:30:15.5 24:00 04:03+24:00 04:03:02. 4".split():
    show(time.fromisoformat, text)
for text in """2024-02-29 2024-02-29T01 20240229é0102 2024-W09-4T01:02 2024-W09-01:02 2024W09410102 2024W0910102
        2024-02-29T 2024-02-29T01:02:03.004+00:00 2024-02-29T01:02:03Zx 2024-13-01T00""".split():
    show(datetime.fromisoformat, text)

for text, layout in [
    ("2024-02-29 13:14:15.25", "%Y-%m-%d %H:%M:%S.%f"),
    ("thu   FEBRUARY 9 69 12am", "%a %B %d %y %I%p"),
    ("2024131", "%Y%m%d"),
    ("2024 366", "%Y %j"),
    ("2023 366", "%Y %j"),
    ("2023 0 Sun", "%Y %W %a"),
    ("2023 10 3", "%Y %U %w"),
    ("2020 53 7", "%G %V %u"),
    ("2021 53 7", "%G %V %u"),
    ("2020 53", "%G %V"),
    ("2020 5 1", "%Y %V %u"),
    ("1 +0130", "%H %z"),
    ("1 -01:30:15.5 UTC", "%H %z %Z"),
    ("1 +01:3015", "%H %z"),
    ("1 Z", "%H %z"),
    ("Tue Aug 16 21:30:00 1988", "%c"),
    ("2023-02-29", "%Y-%m-%d"),
    ("2023-01-01x", "%Y-%m-%d"),
    ("2023/01", "%Y-%m"),
    ("(5%)", "(%M%%)"),
    ("1", "%Q"),
    ("1", "%"),
]:
    show(datetime.strptime, text, layout)
