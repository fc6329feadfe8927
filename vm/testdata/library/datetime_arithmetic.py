from datetime import MAXYEAR, MINYEAR, UTC, date, datetime, time, timedelta, timezone, tzinfo


def show(source):
    try:
        print(source, "->", repr(eval(source)))
    except Exception as e:
        print(source, "->", type(e).__name__, e)


class Summer(tzinfo):
    """One hour ahead, and two from April until the hour that repeats on October 1."""

    def utcoffset(self, dt):
        return timedelta(hours=1) + self.dst(dt)

    def dst(self, dt):
        if dt is None:
            return timedelta(0)
        plain = dt.replace(tzinfo=None)
        end = datetime(dt.year, 10, 1, 2 if dt.fold else 3)
        return timedelta(hours=datetime(dt.year, 4, 1, 2) <= plain < end)

    def tzname(self, dt):
        return "S%T"

    def __repr__(self):
        return "Summer()"


class Stamp(datetime):
    pass


summer = Summer()
east = timezone(timedelta(hours=5, minutes=30), "East")
noon = datetime(2024, 2, 29, 12, 30, 45, 678)
for line in """
timedelta(1, 2, 3, 4, 5, 6, 7), timedelta(), timedelta(microseconds=-1), timedelta.min, timedelta.max
timedelta(days=0.5, hours=-1.25, microseconds=0.5), timedelta(microseconds=1.5), timedelta(seconds=1e-7)
timedelta(weeks=10**8), timedelta(microseconds=10**19), timedelta(seconds=True)
timedelta(days=10**9)
timedelta(days=10**20)
timedelta(days="1")
timedelta(days=float("nan"))
str(timedelta(-1, 5)), str(timedelta(2, 36000, 7)), str(timedelta()), str(timedelta.max)
timedelta(3) * 2.5, 2 * timedelta(0, 1), timedelta(1) / 7, timedelta(1) // -7, timedelta(0, 0, 5) / 2, timedelta(0, 0, 7) / -2
timedelta(1) / timedelta(0, 7), timedelta(1) // timedelta(0, 7), timedelta(1) % timedelta(0, -7), timedelta(1) / 0.3
divmod(timedelta.max, timedelta(7)), timedelta.max.total_seconds(), abs(timedelta(-2, 1)), -timedelta(0, 1)
-timedelta.max
timedelta(1) / 0
timedelta(1) // timedelta()
timedelta(1) + 1
timedelta(1) < timedelta(1, 0, 1), timedelta(1) == 1, bool(timedelta()), hash(timedelta(1)) == hash(timedelta(hours=24))
date(2023, 2, 29)
date(0, 1, 1)
date(2023, 13, 1)
date(2023, 1)
date(2023.0, 1, 1)
date(2**40, 1, 1)
date.min, date.max, date.resolution, date.max.toordinal(), date.fromordinal(738000), MINYEAR, MAXYEAR
date(2024, 3, 1) - timedelta(1), timedelta(365) + date(2024, 1, 1), date(2000, 1, 1) - date(1999, 1, 1)
date.max + timedelta(1)
date(2021, 1, 3).isocalendar(), date(2021, 1, 3).weekday(), date(2021, 1, 3).isoweekday(), date.fromisocalendar(2020, 53, 7)
date.fromisocalendar(2021, 53, 1)
date.fromisocalendar(2021, 5, 8)
date(2024, 2, 29).replace(year=2023)
date(2024, 2, 29) == noon.replace(hour=0), date(2024, 2, 9).ctime(), noon.ctime(), noon.date(), noon.time()
date(2024, 2, 29) < noon
time(24)
time(1, fold=2)
time(tzinfo=1)
time(1, 2), time(1, 2, 0, 3, UTC, fold=1), time.max, time(6, tzinfo=east) == time(0, 30, tzinfo=UTC)
time(1) < time(1, tzinfo=UTC)
noon + timedelta(366, 86399), noon - timedelta(microseconds=679), noon - datetime.min, noon.replace(tzinfo=east, fold=1)
noon - noon.replace(tzinfo=UTC)
noon == noon.replace(tzinfo=UTC), noon.replace(tzinfo=east) < noon.replace(tzinfo=UTC)
datetime.max + timedelta.resolution
noon + timedelta.max
noon.replace(tzinfo=east).astimezone(UTC), noon.replace(tzinfo=east).timestamp(), noon.replace(tzinfo=east).utcoffset()
datetime(2024, 7, 1, tzinfo=UTC).astimezone(summer), datetime(2024, 1, 1, tzinfo=UTC).astimezone(summer)
datetime(2024, 10, 1, 2, 30, tzinfo=summer) == datetime(2024, 10, 1, 0, 30, tzinfo=UTC)
hash(noon.replace(tzinfo=east)) == hash(noon.replace(tzinfo=east).astimezone(summer))
datetime.fromtimestamp(1e9 + 0.0000005, UTC), datetime.fromtimestamp(-1.5, east), datetime.fromtimestamp(86400, summer)
datetime.fromtimestamp(1e15, UTC)
datetime.fromtimestamp(1e200, UTC)
datetime.fromtimestamp(1e9).timestamp(), datetime.fromtimestamp(1e9).astimezone().astimezone(UTC)
datetime.combine(date(2000, 1, 2), time(3, 4, tzinfo=east)), datetime.combine(noon, time(), UTC).timetz()
datetime.combine(1, 2)
Stamp(2000, 1, 1) + timedelta(1), Stamp.fromordinal(5), Stamp(2000, 1, 1).replace(fold=1), Stamp.fromtimestamp(0, UTC)
timezone(timedelta(0)) is UTC, str(east), str(timezone(timedelta(hours=-3, seconds=1))), timezone.min, east.dst(None)
timezone(timedelta(1))
timezone(5)
east.utcoffset(5)
east.fromutc(noon)
tzinfo().utcoffset(None)
noon.__reduce_ex__(4), noon.replace(fold=1, tzinfo=east).__reduce_ex__(4), time(1, fold=1).__reduce_ex__(2), east.__reduce__()
datetime(*noon.replace(fold=1).__reduce_ex__(4)[1]), date(*date.max.__reduce__()[1]), time(*time.max.__reduce__()[1])
""".strip().splitlines():
    show(line)
