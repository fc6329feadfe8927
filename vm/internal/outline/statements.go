package outline

import (
	"strings"
	"unicode"
)

// A statement is a piece of an outline that can be compiled alone.
type statement struct {
	text  string
	line  int
	names []string // the globals that it binds; none if it must run at import

	// Once it is compiled, one of these is set.
	program *program
	err     error
}

// split cuts an outline into its top-level statements. One that binds no name
// stays with the one above it, unless a blank line parts them.
//
// It goes by the first column alone, since tokenizing all of an outline takes
// longer than most imports should. The parser refuses a piece that is cut wrongly.
func split(source string) []statement {
	statements := make([]statement, 0, strings.Count(source, "\n")/4)
	var start, end, number int
	inString, afterBlank, afterDecorator := false, true, false
	for line := range strings.Lines(source) {
		number++
		if first := rune(line[0]); !inString && (isNamePart(first) || first == '@' || first == '"') {
			names := boundNames(source[end:])
			if !afterDecorator && (afterBlank || names != nil || first == '@') {
				statements, start = append(statements, statement{line: number}), end
			}
			if last := &statements[len(statements)-1]; names != nil {
				last.names = names
			}
			afterDecorator = first == '@'
		}
		if end += len(line); len(statements) > 0 {
			statements[len(statements)-1].text = source[start:end]
		}
		if strings.IndexByte(line, '"') >= 0 && strings.Count(line, `"""`)%2 == 1 {
			inString = !inString
		}
		afterBlank = line == "\n" || afterBlank && line[0] == '#'
	}
	return statements
}

func isNamePart(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// cutName splits text after the identifier that it starts with.
func cutName(text string) (name, rest string) {
	rest = strings.TrimLeftFunc(text, isNamePart)
	return text[:len(text)-len(rest)], rest
}

// boundNames returns the names that the statement at the start of text binds, or nil.
func boundNames(text string) []string {
	switch keyword, rest := cutName(strings.TrimPrefix(text, "async ")); keyword {
	case "def", "class":
		name, _ := cutName(rest[1:])
		return []string{name}
	case "from":
		_, rest, _ = strings.Cut(rest, " import")
		return importedNames(rest)
	case "import":
		return importedNames(rest)
	}
	var names, targets []string
	for {
		name, rest := cutName(text)
		if targets = append(targets, name); name == "" {
			return names
		}
		if after, ok := strings.CutPrefix(rest, " = "); ok {
			names, targets, text = append(names, targets...), nil, after
		} else if text, ok = strings.CutPrefix(rest, ", "); !ok {
			return names
		}
	}
}

// importedNames is boundNames for what follows the word "import".
func importedNames(text string) (names []string) {
	text, isBracketed := strings.CutPrefix(text, " (")
	if isBracketed {
		text, _, _ = strings.Cut(text, ")")
	} else {
		text = text[:strings.IndexAny(text, "#\n")]
	}
	for item := range strings.SplitSeq(text, ",") {
		item = strings.TrimSpace(item)
		if name, _ := cutName(item[strings.LastIndexByte(item, ' ')+1:]); name != "" {
			names = append(names, name)
		}
	}
	return names
}
