// Package strptime parses a time by a format, in the C locale, for
// time.strptime and datetime.strptime.
package strptime

import (
	"strconv"
	"strings"
	"time"

	"github.com/pyc/pyc/vm/internal/core"
)

// A Result is a parsed time. A field that the format lacks is that of 1900-01-01 00:00.
type Result struct {
	Year, Month, Day                  int
	Hour, Minute, Second, Microsecond int
	Weekday                           int // 0 is Monday
	YearDay                           int // from 1
	DST                               int // -1 if it is not known
	Zone                              string
	Offset                            time.Duration
	HasOffset                         bool
}

// Parse reads text by a format.
func Parse(t *core.Thread, text, format *core.Str) (Result, error) {
	p, err := compile(t, format)
	if err == nil && p.has("d") && !p.has("YyG") {
		err = t.Warn(core.DeprecationWarning, yearlessWarning)
	}
	if err != nil {
		return Result{}, err
	}
	groups := p.FindStringSubmatch(text.String())
	if groups == nil {
		return Result{}, t.Errorf(core.ValueError, "time data %s does not match format %s", text.Value(), format.Value())
	}
	if rest := text.String()[len(groups[0]):]; rest != "" {
		return Result{}, core.ValueError.Errorf("unconverted data remains: %s", rest)
	}
	f := fields{Result: Result{Year: 1900, Month: 1, Day: 1, Weekday: -1, DST: -1}, pattern: p}
	for i, directive := range p.directives {
		if err := f.set(t, directive, groups[i+1]); err != nil {
			return Result{}, err
		}
	}
	err = f.resolve()
	return f.Result, err
}

// fields are what the directives have said so far.
type fields struct {
	Result
	*pattern
	isoYear, isoWeek int
	week             int
	weekStart        int // the weekday on which that week starts
	twelveHour       bool
	afternoon        bool
}

func (f *fields) set(t *core.Thread, directive byte, text string) (err error) {
	n := 0
	if digits := strings.TrimLeft(text, " "); digits != "" && '0' <= digits[0] && digits[0] <= '9' {
		n, _ = strconv.Atoi(digits) // the pattern lets only a few digits through
	}
	switch directive {
	case 'Y':
		f.Year = n
	case 'y':
		f.Year = 1969 + (n+31)%100
	case 'G':
		f.isoYear = n
	case 'm':
		f.Month = n
	case 'b', 'B':
		f.Month = 1 + position(months, text)
	case 'd':
		f.Day = n
	case 'j':
		f.YearDay = n
	case 'a', 'A':
		f.Weekday = position(weekdays, text)
	case 'w', 'u':
		f.Weekday = (n + 6) % 7
	case 'U':
		f.week, f.weekStart = n, 6
	case 'W':
		f.week, f.weekStart = n, 0
	case 'V':
		f.isoWeek = n
	case 'H', 'I':
		f.Hour, f.twelveHour = n, directive == 'I'
	case 'p':
		f.afternoon = strings.EqualFold(text, "pm")
	case 'M':
		f.Minute = n
	case 'S':
		f.Second = n
	case 'f':
		f.Microsecond = microseconds(text)
	case 'z':
		f.Offset, err = parseOffset(text)
		f.HasOffset = true
	case 'Z':
		f.Zone = text
		f.DST, err = isDST(t, text)
	}
	return err
}

// position finds a name, or its first three letters, in a list that is known to have it.
func position(names, name string) int {
	return strings.Count(names[:max(0, strings.Index(names, strings.ToLower(name)[:3]))], "|")
}

// microseconds reads up to six digits of a fraction.
func microseconds(digits string) int {
	n, _ := strconv.Atoi((digits + "000000")[:6])
	return n
}

func parseOffset(text string) (time.Duration, error) {
	if text == "Z" {
		return 0, nil
	}
	whole, fraction, _ := strings.Cut(text[1:], ".")
	digits := strings.ReplaceAll(whole, ":", "")
	if colons := len(whole) - len(digits); colons != 0 && colons != len(digits)/2-1 {
		return 0, core.ValueError.Errorf("Inconsistent use of : in %s", text)
	}
	n, _ := strconv.Atoi((digits + "00")[:6])
	offset := time.Duration(n/10000*3600+n/100%100*60+n%100)*time.Second + time.Duration(microseconds(fraction))*time.Microsecond
	if text[0] == '-' {
		offset = -offset
	}
	return offset, nil
}

// isDST reports, as tm_isdst does, whether a zone's name is the local one for summer.
func isDST(t *core.Thread, name string) (int, error) {
	standard, summer, err := localNames(t)
	switch {
	case summer == "" || strings.EqualFold(name, "utc") || strings.EqualFold(name, "gmt"):
		return 0, err
	case standard == summer:
		return -1, err
	}
	return core.Bool(strings.EqualFold(name, summer)).Int(), err
}

func (f *fields) checkISO() error {
	hasWeekday := f.has("aAwu")
	switch {
	case f.has("G") && f.has("j"):
		return core.ValueError.Errorf("Day of the year directive '%%j' is not compatible with ISO year directive '%%G'. Use '%%Y' instead.")
	case f.has("G") && (!f.has("V") || !hasWeekday):
		return core.ValueError.Errorf("ISO year directive '%%G' must be used with the ISO week directive '%%V' " +
			"and a weekday directive ('%%A', '%%a', '%%w', or '%%u').")
	case f.has("G") || !f.has("V"):
		return nil
	case !f.has("Yy") || !hasWeekday:
		return core.ValueError.Errorf("ISO week directive '%%V' must be used with the ISO year directive '%%G' " +
			"and a weekday directive ('%%A', '%%a', '%%w', or '%%u').")
	}
	return core.ValueError.Errorf("ISO week directive '%%V' is incompatible with the year directive '%%Y'. Use the ISO year '%%G' instead.")
}

func day(year, month, day int) time.Time {
	return time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
}

func weekday(date time.Time) int { return int(date.Weekday()+6) % 7 }

// resolve works out the date from whichever fields name it, and the other fields from the date.
func (f *fields) resolve() error {
	if err := f.checkISO(); err != nil {
		return err
	}
	if f.twelveHour {
		f.Hour = f.Hour%12 + 12*core.Bool(f.afternoon).Int()
	}
	// February 29 with no year is reckoned in a leap year, but is still said to be in 1900.
	year, isBorrowed := f.Year, !f.has("Yy") && f.Month == 2 && f.Day == 29
	if isBorrowed {
		year = 1904
	}
	date := day(year, f.Month, f.Day)
	switch {
	case f.has("j"):
		date = day(year, 1, f.YearDay)
	case f.Weekday >= 0 && f.has("UW"):
		first, within := (weekday(day(year, 1, 1))-f.weekStart+7)%7, (f.Weekday-f.weekStart+7)%7
		start := (7-first)%7 + 7*(f.week-1)
		if f.week == 0 {
			start = -first
		}
		date = day(year, 1, 1+start+within)
	case f.has("G"):
		date = day(f.isoYear, 1, 4-weekday(day(f.isoYear, 1, 4))+7*(f.isoWeek-1)+f.Weekday)
		if _, week := date.ISOWeek(); week != f.isoWeek {
			return core.ValueError.Errorf("Invalid week: %d", f.isoWeek)
		}
	case date.Day() != f.Day && year != 0:
		return core.ValueError.Errorf("day is out of range for month")
	}
	if year == 0 || date.Year() < 1 || date.Year() > 9999 {
		return core.ValueError.Errorf("year %d is out of range", date.Year())
	}
	f.Month, f.Day = int(date.Month()), date.Day()
	if !isBorrowed {
		f.Year = date.Year()
	}
	if !f.has("j") {
		f.YearDay = date.YearDay()
	}
	if f.Weekday < 0 {
		f.Weekday = weekday(date)
	}
	return nil
}
