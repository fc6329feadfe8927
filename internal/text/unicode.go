package text

import (
	_ "embed" // for the tables
	"unicode/utf8"
)

// A character's properties are three look-ups away, in tables of little-endian
// 16-bit numbers that generate.py writes. All versions share the first two.
var (
	//go:embed data/blocks.bin
	blockTable string // by code point / blockSize: a block of classTable
	//go:embed data/classes.bin
	classTable string // by block and offset: a row of charTable
	//go:embed data/chars.bin
	charTable string // by row and version: an index in chars
)

const blockSize = 128

// A Database is one version of the Unicode character database.
type Database struct {
	Version string // such as "15.1.0"
	index   int
}

// Unicode returns the database of a target's Unicode version, or of "3.2.0".
// It panics for any other.
func Unicode(version string) *Database {
	for i := range databases {
		if databases[i].Version == version {
			return &databases[i]
		}
	}
	panic("text: no tables for Unicode " + version)
}

// A Class is a set of character properties.
type Class uint16

// The properties. Most are named for the str method that tests them.
const (
	Alpha Class = 1 << iota
	Decimal
	Digit
	Numeric
	Lower
	Upper
	Title
	Space
	Printable
	IdentifierStart // includes the underscore
	IdentifierContinue
	CaseIgnorable
	Mirrored

	Alnum = Alpha | Decimal | Digit | Numeric
	Cased = Lower | Upper | Title
)

// ASCIIClass returns the properties that the methods of str test, of an ASCII character. Unlike
// [Database.Char] it touches no table, which would cost a short program several page faults.
func ASCIIClass(c byte) Class {
	const inName = Printable | IdentifierContinue
	switch {
	case 'a' <= c && c <= 'z':
		return inName | IdentifierStart | Alpha | Lower
	case 'A' <= c && c <= 'Z':
		return inName | IdentifierStart | Alpha | Upper
	case '0' <= c && c <= '9':
		return inName | Decimal | Digit | Numeric
	case c == '_':
		return inName | IdentifierStart
	case c == ' ':
		return Printable | Space
	case '\t' <= c && c <= '\r', 0x1C <= c && c <= 0x1F:
		return Space
	case ' ' < c && c <= '~':
		return Printable
	}
	return 0
}

// A Char holds the properties of a character. Many characters share one.
type Char struct {
	Class          Class
	Category       string
	Bidirectional  string
	EastAsianWidth string
	Combining      uint8
	Digit          uint8   // its value, if it is a Digit or a Decimal
	Numeric        float64 // its value, if it is Numeric
	cases          [4]rune // by Case: the distance to its mapping, or expands plus an index in expansions
}

const expands = 1 << 24

// Char returns the properties of a code point.
func (db *Database) Char(r rune) *Char { return db.charIn(rowOf(r)) }

func rowOf(r rune) uint {
	return entry(classTable, entry(blockTable, uint(r)/blockSize)*blockSize+uint(r)%blockSize)
}

func (db *Database) charIn(row uint) *Char {
	return &chars[entry(charTable, row*uint(len(databases))+uint(db.index))]
}

func entry(table string, i uint) uint {
	pair := table[2*i : 2*i+2]
	return uint(pair[0]) | uint(pair[1])<<8
}

// WideSpan measures the run at the start of s, which must be well formed, of characters that are
// not ASCII and have a property in class, or if has is false, have none.
func (db *Database) WideSpan(s string, class Class, has bool) (size int) {
	for passed := ^uint(0); size < len(s) && s[size] >= utf8.RuneSelf; { // neighbours often share a row
		r, width := rune(s[size]), 2
		switch {
		case r < 0xE0:
			r = r&0x1F<<6 | rune(s[size+1]&0x3F)
		case r < 0xF0:
			r, width = r&0x0F<<12|rune(s[size+1]&0x3F)<<6|rune(s[size+2]&0x3F), 3
		default:
			r, width = utf8.DecodeRuneInString(s[size:])
		}
		if row := rowOf(r); row != passed {
			if passed = row; (db.charIn(row).Class&class != 0) != has {
				break
			}
		}
		size += width
	}
	return size
}

// Is reports whether r has any property in class.
func (db *Database) Is(r rune, class Class) bool { return db.Char(r).Class&class != 0 }

// IsIdentifier is str.isidentifier.
func (db *Database) IsIdentifier(s string) bool {
	first, i := DecodeRune(s)
	if s == "" || !db.Is(first, IdentifierStart) {
		return false
	}
	for i < len(s) {
		switch c := s[i]; {
		case c|0x20-'a' < 26, c-'0' < 10, c == '_':
			i++
		case c < utf8.RuneSelf:
			return false
		default:
			if i += db.WideSpan(s[i:], IdentifierContinue, true); i < len(s) && s[i] >= utf8.RuneSelf {
				return false
			}
		}
	}
	return true
}

// A Case is a case mapping.
type Case uint8

// The case mappings.
const (
	ToLower Case = iota
	ToUpper
	ToTitle
	ToFolded
)

// Map returns the full case mapping of r, whose properties c holds: one character, or else an expansion.
func (c *Char) Map(r rune, to Case) (mapped rune, expansion string) {
	distance := c.cases[to&3]
	if distance >= expands {
		return 0, expansions[distance-expands]
	}
	return r + distance, ""
}

// AppendCase appends the full mapping of r, which may be several characters.
func (db *Database) AppendCase(dst []byte, r rune, to Case) []byte {
	r, expansion := db.Char(r).Map(r, to)
	if expansion != "" {
		return append(dst, expansion...)
	}
	return AppendRune(dst, r)
}

// MapCase returns the first character of the full mapping of r, as re uses it.
func (db *Database) MapCase(r rune, to Case) rune {
	r, expansion := db.Char(r).Map(r, to)
	if expansion != "" {
		r, _ = utf8.DecodeRuneInString(expansion)
	}
	return r
}
