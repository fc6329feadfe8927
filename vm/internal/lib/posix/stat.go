package posix

import (
	"math"
	"math/big"
	"time"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/types/record"
)

// The tuple ends with the three times in whole seconds. Their attributes are floats.
var statType = record.Plan("os.stat_result", 10, "st_mode st_ino st_dev st_nlink st_uid st_gid st_size _ _ _ "+
	"st_atime st_mtime st_ctime st_atime_ns st_mtime_ns st_ctime_ns st_blksize st_blocks st_rdev")

func newStat(t *core.Thread, s host.Stat) core.Value {
	values := append(make([]core.Value, 0, 19), core.Int(int(s.Mode)), t.NewUint(s.Inode), t.NewUint(s.Device),
		t.NewUint(s.Links), core.Int(int(s.User)), core.Int(int(s.Group)), core.Int64(s.Size))
	values = values[:16]
	for i, at := range []time.Time{s.Accessed, s.Modified, s.Changed} {
		values[7+i] = core.Int64(at.Unix())
		values[10+i] = core.Float(float64(at.Unix()) + float64(at.Nanosecond())*1e-9)
		values[13+i] = nanosecondsOf(t, at)
	}
	return statType.Make(t, append(values, core.Int64(s.BlockSize), core.Int64(s.Blocks), t.NewUint(s.RDev))...)
}

func nanosecondsOf(t *core.Thread, at time.Time) core.Value {
	if seconds := at.Unix(); max(seconds, -seconds) >= math.MaxInt64/int64(time.Second) {
		n := new(big.Int).Mul(big.NewInt(seconds), big.NewInt(int64(time.Second)))
		return t.NewInt(n.Add(n, big.NewInt(int64(at.Nanosecond()))))
	}
	return core.Int64(at.UnixNano())
}

func completeStat(values []core.Value) {
	for i := 10; i < 13; i++ {
		if values[i].IsNone() {
			values[i] = values[i-3]
		}
	}
}

func statPath(c *call, path string, follow bool) core.Value {
	return newStat(c.T, osconv.Get(c, func(h core.Host) (host.Stat, error) { return h.Stat(path, follow) }))
}

func statDescriptor(c *call, fd int) core.Value {
	return newStat(c.T, osconv.Get(c, func(h core.Host) (host.Stat, error) { return h.Fstat(fd) }))
}
