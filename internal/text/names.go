package text

import (
	"compress/gzip"
	_ "embed" // for the tables
	"encoding/binary"
	"fmt"
	"io"
	"iter"
	"sort"
	"strconv"
	"strings"

	"github.com/pyc/pyc/internal/lazy"
)

//go:embed data/names.txt.gz
var packedNames string

// A row is a line "key;kind;value;versions" of a packed table. Lines are sorted.
type row struct {
	key      string
	kind     byte
	value    string
	versions rune // a bit for each database that has the row
}

// The kinds of row in the table of names.
const (
	kindName     = 'n'
	kindSequence = 's'
	kindRange    = 'r' // the key is a prefix that a code point in hexadecimal completes
)

func unpack(packed string) string {
	var lines strings.Builder
	lines.Grow(int(binary.LittleEndian.Uint32([]byte(packed[len(packed)-4:])))) // gzip ends with the size
	reader, err := gzip.NewReader(strings.NewReader(packed))
	if err == nil {
		_, err = io.Copy(&lines, reader)
	}
	if err != nil {
		panic("text: damaged table: " + err.Error())
	}
	return lines.String()
}

func rows(table string) iter.Seq[row] {
	return func(yield func(row) bool) {
		for line := range strings.Lines(table) {
			if !yield(rowAt(line)) {
				return
			}
		}
	}
}

// rowAt reads the first line of a table.
func rowAt(table string) row {
	key := strings.IndexByte(table, ';')
	rest := table[key+len(";k;"):]
	value := strings.IndexByte(rest, ';')
	return row{table[:key], table[key+1], rest[:value], hexRune(rest[value+1 : strings.IndexByte(rest, '\n')])}
}

func hexRune(s string) rune {
	n, _ := strconv.ParseInt(s, 16, 32)
	return rune(n)
}

func hexRunes(s string) (runes []rune) {
	for field := range strings.FieldsSeq(s) {
		runes = append(runes, hexRune(field))
	}
	return runes
}

func (db *Database) has(r row) bool { return r.versions>>db.index&1 != 0 }

var nameTable = lazy.Value[string]{Make: func() string { return unpack(packedNames) }}

// nameStarts returns where each line of the table starts.
var nameStarts = lazy.Value[[]uint32]{Make: func() []uint32 {
	starts, at := make([]uint32, 0, strings.Count(nameTable.Get(), "\n")), 0
	for line := range strings.Lines(nameTable.Get()) {
		starts, at = append(starts, uint32(at)), at+len(line)
	}
	return starts
}}

// rowsNamed yields this version's rows for a name.
func (db *Database) rowsNamed(name string) iter.Seq[row] {
	return func(yield func(row) bool) {
		table, starts, key := nameTable.Get(), nameStarts.Get(), name+";"
		i := sort.Search(len(starts), func(i int) bool { return table[starts[i]:] >= key })
		for ; i < len(starts) && strings.HasPrefix(table[starts[i]:], key); i++ {
			if r := rowAt(table[starts[i]:]); r.key != name || db.has(r) && !yield(r) {
				return
			}
		}
	}
}

// Lookup returns the character with a name or an alias, in any case, as \N{name} does.
func (db *Database) Lookup(name string) (rune, bool) {
	if !IsASCII(name) {
		return 0, false
	}
	name = strings.ToUpper(name)
	for r := range db.rowsNamed(name) {
		if r.kind != kindSequence && r.kind != kindRange {
			return hexRune(r.value), true
		}
	}
	split := strings.LastIndexByte(name, '-') + 1
	code := hexRune(name[split:])
	for r := range db.rowsNamed(name[:split]) {
		if r.nameOf(code) == name {
			return code, true
		}
	}
	return 0, false
}

// LookupSequence returns the characters of a named sequence.
func (db *Database) LookupSequence(name string) (string, bool) {
	for r := range db.rowsNamed(strings.ToUpper(name)) {
		if r.kind == kindSequence {
			return string(hexRunes(r.value)), true
		}
	}
	return "", false
}

// nameOf returns the name that a range gives to code, or "".
func (r row) nameOf(code rune) string {
	first, last, _ := strings.Cut(r.value, " ")
	if r.kind != kindRange || code < hexRune(first) || code > hexRune(last) {
		return ""
	}
	return fmt.Sprintf("%s%04X", r.key, code)
}

type nameIndex struct {
	single map[rune]row
	ranges []row
}

var namesByCode = lazy.Value[nameIndex]{Make: func() nameIndex {
	single, ranges := map[rune]row{}, []row(nil)
	for r := range rows(nameTable.Get()) {
		switch r.kind {
		case kindName:
			single[hexRune(r.value)] = r
		case kindRange:
			ranges = append(ranges, r)
		}
	}
	return nameIndex{single, ranges}
}}

// Name returns the name of a character, or "" if it has none.
func (db *Database) Name(code rune) string {
	names := namesByCode.Get()
	if r := names.single[code]; db.has(r) {
		return r.key
	}
	for _, r := range names.ranges {
		if db.has(r) {
			if name := r.nameOf(code); name != "" {
				return name
			}
		}
	}
	return ""
}
