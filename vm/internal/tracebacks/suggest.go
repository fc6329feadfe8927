package tracebacks

import (
	"math"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/importer"
)

// The costs and bounds by which CPython picks a suggestion.
const (
	editCost      = 2
	caseCost      = 1
	maxCandidates = 750
	maxDifferent  = 40 // bytes between the first and the last difference
)

// Suggest returns the candidate that name is a likely misspelling of, or "".
func Suggest(name string, candidates []string) string {
	if len(candidates) >= maxCandidates {
		return ""
	}
	best, least := "", math.MaxInt
	for _, candidate := range candidates {
		// No more than a third of the characters may change.
		allowed := (len(name) + len(candidate) + 3) * editCost / 6
		if cost := Distance(name, candidate); cost > 0 && cost <= allowed && cost < least {
			best, least = candidate, cost
		}
	}
	return best
}

// Distance is Levenshtein's, with a change of case costing less than other edits.
func Distance(a, b string) int {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if a != "" && b != "" && max(len(a), len(b)) > maxDifferent {
		return math.MaxInt
	}
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j * editCost
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] += editCost
		for j := range len(b) {
			replace := editCost
			if a[i] == b[j] {
				replace = 0
			} else if strings.EqualFold(a[i:i+1], b[j:j+1]) && a[i] < 0x80 {
				replace = caseCost
			}
			diagonal, row[j+1] = row[j+1], min(diagonal+replace, row[j]+editCost, row[j+1]+editCost)
		}
	}
	return row[len(b)]
}

// hint returns what follows the message of an exception about a wrong name.
func (p *Printer) hint(exc *core.Exception, tb *core.Traceback) string {
	v, field := exc.Value(), "name"
	if v.Is(core.ImportError) {
		field = "name_from"
	}
	if exc.Field(field).Str() == nil || v.Is(core.UnboundLocalError) {
		return ""
	}
	name, s := exc.Field(field).Str().String(), p.Script()
	var frame *core.Frame
	for ; tb != nil; tb = tb.Next {
		frame = tb.Frame
	}
	var suggestion string
	switch {
	case v.Is(core.ImportError):
		suggestion = suggestAttribute(s, p.Modules.GetStr(p.Intern(s.Text(exc.Field("name").Or(core.None)))), name, false)
	case v.Is(core.AttributeError):
		suggestion = suggestAttribute(s, exc.Field("obj"), name, selfIn(s, frame) == exc.Field("obj"))
	case frame != nil:
		suggestion = suggestVariable(s, frame, name)
	}
	p.ok(s.Err)
	hint, lead := "", ". Did"
	if suggestion != "" {
		hint, lead = ". Did you mean: '"+suggestion+"'?", " Or did"
	}
	if v.Is(core.NameError) && importer.IsStandard(name) {
		hint += lead + " you forget to import '" + name + "'?"
	}
	return hint
}

// selfIn returns the variable "self" of a frame, or an absent value.
func selfIn(s *core.Script, frame *core.Frame) core.Value {
	if frame == nil {
		return core.Value{}
	}
	return s.Find(s.Attr(frame.Value(), "f_locals"), s.T.Text("self"))
}

func namesIn(s *core.Script, iterable core.Value) (names []string) {
	s.ForEach(iterable, func(item core.Value) {
		if item.Str() != nil {
			names = append(names, item.Str().String())
		}
	})
	return names
}

func suggestAttribute(s *core.Script, owner core.Value, name string, private bool) string {
	if owner.Absent() {
		return ""
	}
	names := namesIn(s, s.Call(s.Import("builtins", "dir"), owner))
	if !private && !strings.HasPrefix(name, "_") {
		names = slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, "_") })
	}
	return Suggest(name, names)
}

func suggestVariable(s *core.Script, frame *core.Frame, name string) string {
	if self := selfIn(s, frame); self.Given() && !s.Check(s.T.LookupAttr(self, s.T.Intern(name))).Absent() && s.Err == nil {
		return "self." + name
	}
	var names []string
	for _, scope := range []string{"f_locals", "f_globals", "f_builtins"} {
		names = append(names, namesIn(s, s.Attr(frame.Value(), scope))...)
	}
	return Suggest(name, names)
}
