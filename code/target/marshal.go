package target

import "fmt"

// Marshal describes how a target serializes code objects, and names them in a .pyc.
type Marshal struct {
	// HashRounds and HashFinalRounds pick the SipHash variant of a hash-based .pyc.
	HashRounds, HashFinalRounds int
	// SortsSets: a set's items are written sorted by their bytes, not as they iterate.
	SortsSets bool
	// SortsFlaggedItems: those bytes have the reference flag on every item.
	SortsFlaggedItems bool
	// MaxSmallInt is the largest int of which the interpreter keeps one copy.
	MaxSmallInt int64
	// FlagsTopCode: the outermost code object carries the reference flag.
	FlagsTopCode bool
	// SharesBytecode: code objects with equal instructions share one co_code.
	SharesBytecode bool
	// InternsStar: the constant "*" is interned.
	InternsStar bool
	// InternsCharacters: every string of one Latin-1 character is interned.
	InternsCharacters bool
	// InternsScopeNames: a name such as "<lambda>" is interned.
	InternsScopeNames bool
	// InternsCodeNames: every code object's name, qualified name and filename is interned.
	InternsCodeNames bool
	// StripsWholePrefix: compileall -s drops all of its prefix or none, not each part that matches.
	StripsWholePrefix bool
}

func marshalOf(v minor) Marshal {
	m := Marshal{
		HashRounds:        1,
		HashFinalRounds:   3,
		SortsSets:         v >= 11,
		SortsFlaggedItems: v >= 13,
		MaxSmallInt:       256,
		FlagsTopCode:      v <= 14,
		SharesBytecode:    v <= 10,
		InternsStar:       v >= 11,
		InternsCharacters: v >= 12,
		InternsScopeNames: v >= 12,
		InternsCodeNames:  v >= 13,
		StripsWholePrefix: v >= 13,
	}
	if v <= 10 {
		m.HashRounds, m.HashFinalRounds = 2, 4
	}
	if v >= 15 {
		m.MaxSmallInt = 1024
	}
	return m
}

// ByMagic returns the target whose .pyc files start with magic. For any other
// number, the error names the version of Python that uses it.
func ByMagic(magic uint16) (*Target, error) {
	for _, t := range all {
		if t.Magic == magic {
			return t, nil
		}
	}
	version := versionOfMagic(int(magic))
	if version == "" {
		return nil, fmt.Errorf("unknown magic number %d", magic)
	}
	if _, err := Lookup(version); err == nil {
		version = "a pre-release of Python " + version
	} else {
		version = "Python " + version
	}
	return nil, fmt.Errorf("written by %s (magic number %d); the targets are %s to %s", version, magic, all[0], all[len(all)-1])
}

func versionOfMagic(magic int) string {
	// Since 3.11 each version has a block of fifty numbers.
	if magic >= 3450 && magic < 4500 {
		return fmt.Sprintf("3.%d", (magic-2900)/50)
	}
	if version := lastBelow(magic, 3450, 3000, 3140, 3160, 3190, 3250, 3320, 3360, 3390, 3400, 3420, 3430); version >= 0 {
		return fmt.Sprintf("3.%d", version)
	}
	if version := lastBelow(magic, 62212, 62011, 62041, 62071, 62151, 62171); version >= 0 {
		return fmt.Sprintf("2.%d", 3+version)
	}
	return ""
}

// lastBelow returns the index of the range that holds n, or -1. The ranges
// begin at starts, and the last stops before end.
func lastBelow(n, end int, starts ...int) int {
	index := -1
	for i, start := range starts {
		if start <= n && n < end {
			index = i
		}
	}
	return index
}
