package core

import "sync"

// A strTable is a set of strs. It goes by the hash that each keeps, so text is hashed only once.
type strTable struct {
	slots []*Str // their number is zero or a power of two
	count int
}

// find returns the str with a text and its hash, or nil.
func (table *strTable) find(s string, hash uint32) *Str {
	if table.count == 0 {
		return nil
	}
	return *table.slot(s, hash)
}

func (table *strTable) slot(s string, hash uint32) **Str {
	for i, mask := hash>>1, uint32(len(table.slots)-1); ; i++ {
		if slot := &table.slots[i&mask]; *slot == nil || (*slot).hash == hash && (*slot).s == s {
			return slot
		}
	}
}

// add adds a new str that knows its hash.
func (table *strTable) add(str *Str) {
	const firstSize = 512
	if 2*table.count >= len(table.slots) {
		table.rebuild(max(firstSize, 4*table.count), func(*Str) bool { return true })
	}
	*table.slot(str.s, str.hash) = str
	table.count++
}

func (table *strTable) rebuild(size int, keep func(*Str) bool) {
	old := table.slots
	table.slots, table.count = make([]*Str, size), 0
	for _, str := range old {
		if str != nil && keep(str) {
			*table.slot(str.s, str.hash) = str
			table.count++
		}
	}
}

var staticStrs struct {
	sync.Mutex
	strTable
}

// Intern returns a str that all interpreters may share and that is never
// freed. Use it for the names that Go code knows: var nameKeys = Intern("keys").
func Intern(s string) *Str {
	hash := uint32(HashString(s))
	staticStrs.Lock()
	defer staticStrs.Unlock()
	str := staticStrs.find(s, hash)
	if str == nil {
		str = makeStr(s).knowing(hash)
		if needsIndex(len(s), str.length) { // a shared str must never be written to again
			str.extension().extendIndex(str.length / indexStride)
		}
		staticStrs.add(str)
	}
	return str
}

// knowing tells s its hash, unless it is a shared str and so has it.
func (s *Str) knowing(hash uint32) *Str {
	if s.hash != hash {
		s.hash = hash
	}
	return s
}

// Intern returns the interpreter's one str with the text of s.
func (t *Thread) Intern(s string) *Str {
	if s == "" {
		return emptyStr
	}
	// Built-ins ask for the same few names again and again, and this is far cheaper than hashing them.
	n := len(s)
	recent := &t.recentNames[uint(n*151+int(s[0])*29+int(s[n/2])*7+int(s[n*3/4])*59+int(s[n-1]))%uint(len(t.recentNames))]
	if *recent == nil || (*recent).s != s {
		*recent = t.intern(s)
	}
	return *recent
}

func (t *Thread) intern(s string) *Str {
	hash := uint32(HashString(s))
	if str := t.interned.find(s, hash); str != nil {
		return str
	}
	staticStrs.Lock()
	str := staticStrs.find(s, hash)
	staticStrs.Unlock()
	if str == nil {
		str = t.NewStr(s).knowing(hash)
	}
	t.interned.add(str)
	return str
}
