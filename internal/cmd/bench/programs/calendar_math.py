"""datetime: arithmetic, comparison, zones, formatting and parsing."""

from datetime import UTC, date, datetime, timedelta, timezone


def main() -> None:
    east = timezone(timedelta(hours=5, minutes=30))
    moment = datetime(2001, 1, 1, tzinfo=UTC)
    by_weekday = [timedelta()] * 7
    days: set[date] = set()
    size = 0
    for n in range(200_000):
        later = moment + timedelta(hours=n % 5, seconds=n % 3600)
        by_weekday[later.weekday()] += later - moment
        days.add(later.astimezone(east).date())
        size += datetime.fromisoformat(later.isoformat()) > moment
        if n % 8 == 0:
            text = later.strftime("%d %b %Y, %H:%M")
            size += datetime.strptime(text, "%d %b %Y, %H:%M").replace(day=1).month
        moment = later
    print(moment, max(by_weekday), len(days), size)


main()
