package sre

// A Template is the replacement text of a substitution, parsed.
type Template struct {
	// Texts has one more item than Groups, and the two alternate.
	Texts  []string
	Groups []int
}

// ParseTemplate parses a replacement for matches of p. It is bytes or str as
// bytes says, whatever p is. The error is an [*Error].
func (p *Pattern) ParseTemplate(source string, bytes bool) (t Template, err error) {
	defer catch(&err)
	s := newScanner(&Options{Bytes: bytes, Unicode: p.Unicode}, source)
	var literal []byte
	addGroup := func(group, pos int) {
		if group > p.Groups() {
			s.failAt(pos, "invalid group reference %d", group)
		}
		t.Texts, t.Groups, literal = append(t.Texts, string(literal)), append(t.Groups, group), literal[:0]
	}
	for s.next != end {
		start := s.pos
		next := s.take()
		c := next.char()
		control, isControl := controlChar(c)
		switch {
		case !next.isEscape():
		case c == 'g':
			addGroup(p.templateGroup(&s), start+len(`\g<`))
			continue
		case token(c).in(decimalDigits):
			var group int
			if c, group = s.octalOrGroup(start, c); group > 0 {
				addGroup(group, start+1)
				continue
			}
		case isControl:
			c = control
		case isLetter(c):
			s.failAt(start, "bad escape %s", s.since(start))
		default:
			literal = append(literal, '\\')
		}
		literal = s.appendChar(literal, c)
	}
	t.Texts = append(t.Texts, string(literal))
	return t, nil
}

// templateGroup parses the rest of \g<name>.
func (p *Pattern) templateGroup(s *scanner) int {
	if !s.accept('<') {
		s.failAt(s.pos, "missing <")
	}
	pos := s.pos
	name := s.takeName('>', "group name")
	group, ok := s.groupNumber(name, pos)
	if !ok {
		s.checkGroupName(name, pos)
		if group, ok = p.Group(name); !ok {
			refuse(IndexError, "unknown group name "+p.Unicode.Repr(name))
		}
	}
	return group
}

// Append appends the replacement for a match in subject with these spans. A
// group that took no part adds nothing.
func (t Template) Append(dst []byte, subject string, spans []int) []byte {
	for i, group := range t.Groups {
		dst = append(dst, t.Texts[i]...)
		if start := spans[2*group]; start >= 0 {
			dst = append(dst, subject[start:spans[2*group+1]]...)
		}
	}
	return append(dst, t.Texts[len(t.Groups)]...)
}

// Len returns how many bytes [Template.Append] would append.
func (t Template) Len(spans []int) int {
	n := len(t.Texts[0])
	for i, group := range t.Groups {
		n += spans[2*group+1] - spans[2*group] + len(t.Texts[i+1])
	}
	return n
}
