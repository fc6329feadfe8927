package pytime

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/pyc/pyc/vm/internal/core"
)

// A formatter is strftime as glibc has it in the C locale, with the flags "-_0^" and widths.
type formatter struct {
	fields
	local *time.Location
}

// maxWidth bounds the width of one directive.
const maxWidth = 1024

func strftime(c *call) core.Value {
	f := formatter{fieldsOrNow(c, "strftime", c.Args[1]), Location(c.T)}
	if !c.Reserve(strings.Count(c.Text(c.Args[0]), "%"), maxWidth) {
		return core.None
	}
	var room [64]byte
	return c.T.TextFromBytes(f.format(room[:0], c.Text(c.Args[0])))
}

// format appends the text for a layout to out.
func (f *formatter) format(out []byte, layout string) []byte {
	for {
		literal, spec, found := strings.Cut(layout, "%")
		if out = append(out, literal...); !found {
			return out
		}
		flags, width, rest := "", 0, spec
		if spec != "" && !isLetter(spec[0]) {
			flags, width, rest = cutModifiers(spec)
		}
		if rest == "" {
			return append(append(out, '%'), spec...)
		}
		var known bool
		if out, known = f.directive(out, rest[0], flags, width); known {
			layout = rest[1:]
		} else {
			out, layout = append(out, '%'), spec
		}
	}
}

// isLetter reports whether c can only be the letter of a directive.
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' && c != 'E' && c != 'O' }

// cutModifiers reads what stands between "%" and the letter.
func cutModifiers(spec string) (flags string, width int, rest string) {
	afterFlags := strings.TrimLeft(spec, "-_0^#")
	afterWidth := strings.TrimLeft(afterFlags, "0123456789")
	width, _ = strconv.Atoi(afterFlags[:len(afterFlags)-len(afterWidth)]) // none is 0
	return spec[:len(spec)-len(afterFlags)], min(width, maxWidth), strings.TrimLeft(afterWidth, "EO")
}

func (f *formatter) directive(out []byte, letter byte, flags string, width int) (_ []byte, known bool) {
	start, padding := len(out), byte(' ')
	if n, digits, ok := f.number(letter); ok {
		if out = strconv.AppendInt(out, int64(n), 10); digits > 0 && !strings.HasSuffix(flags, "_") {
			padding = '0'
		}
		if !strings.Contains(flags, "-") {
			width = max(width, digits, -digits)
		}
	} else if text, ok := f.text(letter); !ok {
		return out, false
	} else if strings.ContainsAny(flags, "^#") {
		out = append(out, strings.ToUpper(text)...)
	} else {
		out = append(out, text...)
	}
	if strings.HasSuffix(flags, "0") {
		padding = '0'
	}
	for missing := width - utf8.RuneCount(out[start:]); missing > 0; missing-- {
		out = slices.Insert(out, start, padding)
	}
	return out, true
}

// number returns a numeric field and its digits, which are negative if spaces pad it.
func (f *formatter) number(letter byte) (n, digits int, ok bool) {
	hour12, fromSunday := (f.hour+11)%12+1, (f.weekday+1)%7
	if i := strings.IndexByte("CdeHIjklmMSuUwWyY", letter); i >= 0 {
		field := [...][2]int{
			{f.year / 100, 1}, {f.day, 2}, {f.day, -2}, {f.hour, 2}, {hour12, 2}, {f.yearDay, 3}, {f.hour, -2}, {hour12, -2},
			{f.month, 2}, {f.minute, 2}, {f.second, 2}, {f.weekday + 1, 1}, {(f.yearDay + 6 - fromSunday) / 7, 2}, {fromSunday, 1},
			{(f.yearDay + 6 - f.weekday) / 7, 2}, {(f.year%100 + 100) % 100, 2}, {f.year, 1},
		}[i]
		return field[0], field[1], true
	}
	if strings.IndexByte("GgVs", letter) < 0 {
		return 0, 0, false
	}
	at := time.Date(f.year, time.Month(f.month), f.day, f.hour, f.minute, f.second, 0, f.local)
	switch year, week := at.ISOWeek(); letter {
	case 'G':
		return year, 1, true
	case 'g':
		return year % 100, 2, true
	case 'V':
		return week, 2, true
	}
	return int(at.Unix()), 1, true
}

// composites are the directives that stand for a format.
var composites = [256]string{
	'c': "%a %b %e %H:%M:%S %Y", 'D': "%m/%d/%y", 'x': "%m/%d/%y", 'F': "%Y-%m-%d", 'r': "%I:%M:%S %p",
	'R': "%H:%M", 'T': "%H:%M:%S", 'X': "%H:%M:%S", 'n': "\n", 't': "\t",
}

func (f *formatter) text(letter byte) (string, bool) {
	switch letter {
	case 'a':
		return f.dayName()[:3], true
	case 'A':
		return f.dayName(), true
	case 'b', 'h':
		return f.monthName()[:3], true
	case 'B':
		return f.monthName(), true
	case 'p':
		return [...]string{"AM", "PM"}[f.hour/12], true
	case 'P':
		return [...]string{"am", "pm"}[f.hour/12], true
	case 'z', 'Z':
		return f.zoneText(letter == 'z'), true
	case '%':
		return "%", true
	}
	layout := composites[letter]
	return string(f.format(nil, layout)), layout != ""
}

func (f *formatter) zoneText(numeric bool) string {
	switch standard, summer := seasons(f.local, f.year); {
	case f.dst < 0 && (numeric || f.zone == ""):
		return ""
	case numeric:
		return time.Time{}.In(time.FixedZone("", f.offset)).Format("-0700")
	case f.dst > 0:
		return cmp.Or(f.zone, fieldsAt(summer).zone)
	default:
		return cmp.Or(f.zone, fieldsAt(standard).zone)
	}
}
