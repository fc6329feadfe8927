package parser

import (
	"strings"

	"github.com/pyc/pyc/parser/token"
)

// echoText returns the text that f"{x=}" repeats: that from the brace at open to
// the current token. The field is, or is inside, the one that opens at outer.
func (p *parser) echoText(outer, open int) string {
	if p.Target.FaultyEchoes {
		open, end := p.faultyEchoBounds(outer, open)
		return string(appendUncommented(nil, p.src[p.tokens[open].End:p.tokens[end].Start]))
	}
	return p.fieldText(open, p.pos)
}

// faultyEchoBounds returns the tokens between which one release takes the text.
// It watches for braces, "!" and ":" in the outer field, and also one bracket
// deeper once it has passed any "=", or a specification's colon or text.
// So it can start at the brace of a dict, or stop at the colon of a lambda.
func (p *parser) faultyEchoBounds(outer, open int) (first, end int) {
	base := int(p.tokens[outer].Depth)
	var fields, nesting int
	inText, passedEqual, inSpec := true, false, false
	for i := outer; i <= p.pos; i++ {
		t := &p.tokens[i]
		if nesting += stringNesting(t.Kind); nesting > 0 {
			continue
		}
		depth := int(t.Depth) - base
		if t.Kind == token.RBrace {
			depth++
		}
		switch watched := depth == 0 || depth == 1 && (passedEqual || inSpec); {
		case !watched && i == p.pos:
			return open, p.pos // CPython has no text at all, and fails
		case !watched:
		case t.Kind == token.LBrace:
			first, end = i, 0
		case t.Kind == token.RBrace, t.Kind == token.Exclamation, t.Kind == token.NotEqual,
			end == 0 && (t.Kind == token.Colon || t.Kind == token.ColonEqual):
			end = i
		}
		switch {
		case t.Kind == token.Equal:
			passedEqual = true
		case isMiddle(t.Kind):
			inSpec = true
		case t.Kind == token.LBrace && inText:
			fields, inText = fields+1, false
		case t.Kind == token.Colon && depth == fields-1:
			inText, inSpec = true, true
		case t.Kind == token.RBrace && depth == fields-1:
			fields, inText, passedEqual, inSpec = fields-1, true, false, false
		}
	}
	if end < first { // the field is not closed
		return open, p.pos
	}
	return first, end
}

// stringNesting is 1 for the start of an f-string or a t-string, and -1 for its end.
func stringNesting(kind token.Kind) int {
	switch kind {
	case token.FStringStart, token.TStringStart:
		return 1
	case token.FStringEnd, token.TStringEnd:
		return -1
	}
	return 0
}

// fieldText returns the source between two tokens, less its comments.
func (p *parser) fieldText(open, end int) string {
	whole := p.src[p.tokens[open].End:p.tokens[end].Start]
	if strings.IndexByte(whole, '#') < 0 {
		return whole
	}
	var kept []byte
	from, nesting := p.tokens[open].End, 0
	for _, t := range p.tokens[open+1 : end] {
		if nesting == 0 { // an inner f-string is kept whole, as any string is
			kept, from = appendUncommented(kept, p.src[from:t.Start]), t.Start
		}
		nesting += stringNesting(t.Kind)
		kept, from = append(kept, p.src[from:t.End]...), t.End
	}
	return string(appendUncommented(kept, p.src[from:p.tokens[end].Start]))
}

func appendUncommented(dst []byte, s string) []byte {
	for line := range strings.Lines(s) {
		before, _, found := strings.Cut(line, "#")
		if dst = append(dst, before...); found && strings.HasSuffix(line, "\n") {
			dst = append(dst, '\n')
		}
	}
	return dst
}
