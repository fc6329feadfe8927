package pygen

import (
	"math/rand/v2"
	"regexp"
	"strings"
)

// roughToken need not be exact: half of a token is a mistake too.
var roughToken = regexp.MustCompile(`[\pL\w]+|[-+*/%&|^@<>=!:]+|\S`)

var strayTokens = strings.Fields(`( ) [ ] { } , : ; . = == := * ** -> " ' \ ! ? 1 x if else for in not is as lambda
	def class import from return yield await async del pass print match case type except`)

// Mistake returns text with one token dropped, swapped with the next, or added.
func Mistake(text string, seed uint64) string {
	random, tokens := rand.New(rand.NewPCG(seed, 1)), roughToken.FindAllStringIndex(text, -1)
	if len(tokens) == 0 {
		return text
	}
	i := random.IntN(len(tokens))
	start, end := tokens[i][0], tokens[i][1]
	switch kind := random.IntN(3); {
	case kind == 0:
		return text[:start] + text[end:]
	case kind == 1 && i+1 < len(tokens):
		next := tokens[i+1]
		return text[:start] + text[next[0]:next[1]] + text[end:next[0]] + text[start:end] + text[next[1]:]
	default:
		return text[:start] + strayTokens[random.IntN(len(strayTokens))] + " " + text[start:]
	}
}
