package pyos

import (
	slashed "path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// A syntax is the way in which a system writes paths. Its methods never look at a file.
type syntax struct {
	sep        string // what it writes between names
	separators string // what it reads between names
}

var (
	posix   = &syntax{"/", "/"}
	windows = &syntax{`\`, `\/`}
)

func (s *syntax) isSeparator(b byte) bool { return b == '/' || b == s.sep[0] }

// native replaces the other separator by the usual one.
func (s *syntax) native(p string) string { return strings.ReplaceAll(p, "/", s.sep) }

func (s *syntax) slashed(p string) string { return strings.ReplaceAll(p, s.sep, "/") }

// folded returns a form in which paths that name the same file are equal.
func (s *syntax) folded(p string) string {
	if s == posix {
		return p
	}
	return lower(s.native(p))
}

func (s *syntax) splitRoot(p string) (drive, root, rest string) {
	if s == windows {
		drive = driveOf(p)
	}
	rest = p[len(drive):]
	size := 0
	if s == posix && strings.HasPrefix(p, "//") && !strings.HasPrefix(p, "///") {
		size = 2 // POSIX lets a system give exactly two slashes a meaning
	} else if rest != "" && s.isSeparator(rest[0]) {
		size = 1
	}
	return drive, rest[:size], rest[size:]
}

// driveOf returns the start of a Windows path that is a letter and a colon, \\server\share or a device.
func driveOf(p string) string {
	const longShare = `\\?\UNC\`
	if len(p) < 2 || !windows.isSeparator(p[0]) || !windows.isSeparator(p[1]) {
		if _, size := text.DecodeRune(p); strings.HasPrefix(p[size:], ":") && !windows.isSeparator(p[0]) {
			return p[:size+1]
		}
		return ""
	}
	end := len(`\\`)
	if strings.EqualFold(windows.native(p[:min(len(p), len(longShare))]), longShare) {
		end = len(longShare)
	}
	for names := 0; end < len(p); end++ {
		if windows.isSeparator(p[end]) {
			if names++; names == 2 {
				break
			}
		}
	}
	return p[:end]
}

func (s *syntax) isAbsolute(p string) bool {
	drive, root, _ := s.splitRoot(p)
	if s == posix {
		return root != ""
	}
	return drive != "" && (root != "" || s.isSeparator(drive[0]))
}

func (s *syntax) join(p, next string) string {
	j := joiner{syntax: s}
	j.add(p)
	j.add(next)
	return j.String()
}

// A joiner joins paths, in linear time.
type joiner struct {
	*syntax
	text  []byte
	drive int // how many bytes of text that takes
}

func (j *joiner) add(next string) {
	drive, root, rest := j.splitRoot(next)
	switch {
	case drive == "" && root != "":
		j.text = append(j.text[:j.drive], next...)
	case drive != "" && (root != "" || lower(drive) != lower(core.ViewString(j.text[:j.drive]))):
		j.text, j.drive = append(j.text[:0], next...), len(drive)
	default:
		if drive != "" {
			j.text, j.drive = slices.Replace(j.text, 0, j.drive, []byte(drive)...), len(drive)
		}
		last := len(j.text) - 1
		if last >= 0 && !j.isSeparator(j.text[last]) && (last >= j.drive || j.text[last] != ':' && rest != "") {
			j.text = append(j.text, j.sep[0])
		}
		j.text = append(j.text, rest...)
	}
}

// String ends the use of j.
func (j *joiner) String() string { return core.ViewString(j.text) }

func (s *syntax) split(p string) (head, name string) {
	_, _, rest := s.splitRoot(p)
	anchor, cut := len(p)-len(rest), strings.LastIndexAny(rest, s.separators)+1
	folder := strings.TrimRight(rest[:cut], s.separators)
	if s == posix && folder == "" {
		folder = rest[:cut]
	}
	return p[:anchor+len(folder)], rest[cut:]
}

func (s *syntax) splitExtension(p string) (stem, extension string) {
	extension = slashed.Ext(strings.TrimLeft(p[strings.LastIndexAny(p, s.separators)+1:], "."))
	return p[:len(p)-len(extension)], extension
}

func (s *syntax) normalize(p string) string {
	if s == posix && !strings.HasPrefix(p, "//") {
		return slashed.Clean(p)
	}
	drive, root, rest := s.splitRoot(s.native(p))
	if rest = s.slashed(rest); root != "" {
		rest = slashed.Clean("/" + rest)[1:]
	} else if rest = slashed.Clean(rest); rest == "." && drive != "" {
		rest = ""
	}
	return drive + root + s.native(rest)
}

// names returns the names in the part of a path after its root.
func (s *syntax) names(rest string) []string {
	return slices.DeleteFunc(strings.Split(s.native(rest), s.sep), func(name string) bool { return name == "" || name == "." })
}

// shared returns how many names two paths start with alike.
func (s *syntax) shared(a, b []string) int {
	n := 0
	for n < min(len(a), len(b)) && s.folded(a[n]) == s.folded(b[n]) {
		n++
	}
	return n
}

// way returns the names that lead from one folder to another.
func (s *syntax) way(from, to []string) []string {
	shared := s.shared(from, to)
	return append(slices.Repeat([]string{".."}, len(from)-shared), to[shared:]...)
}

// isReserved reports whether Windows refuses a name, or takes it for a device.
func isReserved(name string) bool {
	if name != "." && name != ".." && strings.TrimRight(name, ". ") != name {
		return true
	}
	if strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || strings.ContainsRune(`"*:<>?|`, r) }) {
		return true
	}
	stem, _, _ := strings.Cut(name, ".")
	stem = strings.ToUpper(strings.TrimRight(stem, " "))
	if strings.HasPrefix(stem, "COM") || strings.HasPrefix(stem, "LPT") {
		return text.Len(stem) == 4 && strings.ContainsAny(stem[3:], "123456789¹²³")
	}
	return slices.Contains([]string{"AUX", "CON", "CONIN$", "CONOUT$", "NUL", "PRN"}, stem)
}

func (s *syntax) hasReserved(p string) bool {
	_, _, rest := s.splitRoot(p)
	return s == windows && slices.ContainsFunc(s.names(rest), isReserved)
}

// lower is str.lower, but for the final sigma. It keeps bytes that are not UTF-8.
func lower(s string) string {
	if text.IsASCII(s) {
		return strings.ToLower(s)
	}
	var out []byte
	for s != "" {
		r, size := text.DecodeRune(s)
		if r >= utf8.RuneSelf && size == 1 {
			out = append(out, s[0])
		} else {
			out = core.UCD.AppendCase(out, r, text.ToLower)
		}
		s = s[size:]
	}
	return string(out)
}
