package pyos

import (
	"math"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// Stat defines the stat module.
func Stat() *core.ModuleDef {
	return &core.ModuleDef{Name: "stat", Doc: "The meaning of the bits in a file's mode.", Init: func(t *core.Thread, m *core.Module) error {
		return t.Library.Module("_stat").Fill(t, m)
	}}
}

// NativeStat defines the _stat module.
func NativeStat() *core.ModuleDef {
	return &core.ModuleDef{Name: "_stat", Funcs: statFuncs(), Init: initStat}
}

// kinds are the kinds of file, each with its constant, its test and the letter that ls shows.
var kinds = []struct {
	bits                   int
	constant, test, letter string
}{
	{host.Pipe, "IFO", "FIFO", "p"}, {host.Character, "CHR", "CHR", "c"}, {host.Directory, "DIR", "DIR", "d"},
	{0o060000, "BLK", "BLK", "b"}, {host.Regular, "REG", "REG", "-"}, {host.Symlink, "LNK", "LNK", "l"}, {0o140000, "SOCK", "SOCK", "s"},
}

// foreignKinds are those of Solaris and BSD. Their constants are zero.
var foreignKinds = []string{"DOOR", "PORT", "WHT"}

// flagNames returns the names of the bits of st_flags and st_file_attributes, from the lowest. A dash is one that has none.
func flagNames() map[string]string {
	return map[string]string{
		"UF_": "NODUMP IMMUTABLE APPEND OPAQUE NOUNLINK COMPRESSED TRACKED DATAVAULT - - - - - - - HIDDEN",
		"SF_": "- - - - - - - - - - - - - - - - ARCHIVED IMMUTABLE APPEND RESTRICTED NOUNLINK SNAPSHOT - FIRMLINK - - - - - - DATALESS",
		"FILE_ATTRIBUTE_": "READONLY HIDDEN SYSTEM - DIRECTORY ARCHIVE DEVICE NORMAL TEMPORARY SPARSE_FILE REPARSE_POINT COMPRESSED " +
			"OFFLINE NOT_CONTENT_INDEXED ENCRYPTED INTEGRITY_STREAM VIRTUAL NO_SCRUB_DATA",
	}
}

func statFuncs() []core.Def {
	define := func(name string, of func(t *core.Thread, mode int) core.Value) core.Def {
		return osconv.Func(name+"(mode: int, /)", func(c *osconv.Call) core.Value {
			if c.N(0) < 0 {
				return c.Raise(core.OverflowError, "can't convert negative value to unsigned int")
			} else if uint64(c.N(0)) > math.MaxUint32 {
				return c.Raise(core.OverflowError, "mode out of range")
			}
			return of(c.T, c.N(0))
		})
	}
	funcs := []core.Def{
		define("S_IFMT", func(_ *core.Thread, mode int) core.Value { return core.Int(mode & host.KindMask) }),
		define("S_IMODE", func(_ *core.Thread, mode int) core.Value { return core.Int(mode & 0o7777) }),
		define("filemode", fileMode),
	}
	for _, kind := range kinds {
		funcs = append(funcs, define("S_IS"+kind.test, func(_ *core.Thread, mode int) core.Value { return core.Bool(mode&host.KindMask == kind.bits) }))
	}
	for _, kind := range foreignKinds {
		funcs = append(funcs, define("S_IS"+kind, func(*core.Thread, int) core.Value { return core.False }))
	}
	return funcs
}

func fileMode(t *core.Thread, mode int) core.Value {
	text := []byte("?---------")
	for _, kind := range kinds {
		if mode&host.KindMask == kind.bits {
			text[0] = kind.letter[0]
		}
	}
	for i, executeLetters := range []string{"-xSs", "-xSs", "-xTt"} {
		rights, special := mode>>(6-3*i), mode>>(11-i)&1
		text[3*i+1], text[3*i+2], text[3*i+3] = "-r"[rights>>2&1], "-w"[rights>>1&1], executeLetters[special<<1|rights&1]
	}
	return t.ASCIIFromBytes(text)
}

func initStat(t *core.Thread, m *core.Module) error {
	constants := map[string]int{
		"UF_SETTABLE": 0xFFFF, "S_ENFMT": 0o2000,
		"S_ISUID": 0o4000, "S_ISGID": 0o2000, "S_ISVTX": 0o1000, "S_IREAD": 0o400, "S_IWRITE": 0o200, "S_IEXEC": 0o100,
	}
	for i, field := range strings.Fields("MODE INO DEV NLINK UID GID SIZE ATIME MTIME CTIME") {
		constants["ST_"+field] = i
	}
	for _, kind := range kinds {
		constants["S_IF"+kind.constant] = kind.bits
	}
	for i, who := range []string{"OTH", "GRP", "USR"} {
		constants["S_IRWX"+who[:1]] = 7 << (3 * i)
		for bit, right := range []string{"X", "W", "R"} {
			constants["S_I"+right+who] = 1 << (3*i + bit)
		}
	}
	for _, kind := range foreignKinds {
		constants["S_IF"+kind] = 0
	}
	for prefix, names := range flagNames() {
		for bit, name := range strings.Fields(names) {
			if name != "-" {
				constants[prefix+name] = 1 << bit
			}
		}
	}
	osconv.SetInts(t, m, constants)
	m.Set(t, "SF_SETTABLE", core.Int64(0xFFFF0000))
	return nil
}
