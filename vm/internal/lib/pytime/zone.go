package pytime

import (
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
)

// Location returns the local time zone. It is UTC unless the host shows another.
func Location(t *core.Thread) *time.Location {
	c := core.State[clocks](t)
	if c.zone == nil {
		c.zone = findZone(t.Host)
	}
	return c.zone
}

func findZone(h core.Host) *time.Location {
	name, path := strings.TrimPrefix(h.Getenv("TZ"), ":"), "/etc/localtime"
	if runtime.GOOS == "windows" && name == "" && host.GrantsRaw(h) {
		return time.Local
	}
	if filepath.IsAbs(name) {
		path = name
	} else if name != "" {
		path = filepath.Join("/usr/share/zoneinfo", name)
	}
	data, err := host.ReadFile(h, path)
	if err != nil {
		data = zoneWithRule(name)
	}
	if zone, err := time.LoadLocationFromTZData(name, data); err == nil {
		return zone
	}
	return time.UTC
}

// zoneWithRule returns a TZif file (RFC 8536) that holds only a POSIX rule, such
// as "EST5EDT,M3.2.0,M11.1.0". Go reads such a rule in no other form.
func zoneWithRule(rule string) []byte {
	header := "TZif2" + strings.Repeat("\x00", 15+4*4) + "\x00\x00\x00\x01" + "\x00\x00\x00\x04" // one zone, 4 bytes of names
	block := header + "\x00\x00\x00\x00\x00\x00" + "UTC\x00"
	return []byte(block + block + "\n" + rule + "\n")
}

// seasons returns a time of the year in standard time, and one in summer time if the zone has that.
func seasons(zone *time.Location, year int) (standard, summer time.Time) {
	january, july := time.Date(year, time.January, 1, 0, 0, 0, 0, zone), time.Date(year, time.July, 1, 0, 0, 0, 0, zone)
	if offsetOf(january) > offsetOf(july) {
		return july, january
	}
	return january, july
}

func offsetOf(at time.Time) int {
	_, offset := at.Zone()
	return offset
}

func describeZone(t *core.Thread, m *core.Module) {
	standard, summer := seasons(Location(t), t.Host.Now().Year())
	m.SetAll(t, map[string]core.Value{
		"altzone":  core.Int(-offsetOf(summer)),
		"daylight": core.Int(core.Bool(offsetOf(standard) != offsetOf(summer)).Int()),
		"timezone": core.Int(-offsetOf(standard)),
		"tzname":   t.NewTuple(t.Text(fieldsAt(standard).zone), t.Text(fieldsAt(summer).zone)),
	})
}
