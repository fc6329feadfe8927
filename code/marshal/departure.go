package marshal

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/pyc/pyc/code"
)

// A Departure is a place where a file does not follow the [Writer]'s rules,
// as happens when CPython's process had interned a string beforehand. None
// changes a constant's value: one that does not fit the code is ignored.
type Departure struct {
	// At counts the objects that start earlier in the stream. A reference
	// counts as one.
	At   int
	Form Form
	// Same is the At of the object referred to, when Form is [Reference].
	Same int
}

// A Form says how an object departs from the rules.
type Form uint8

// The forms of departure.
const (
	Copy       Form = iota // written in full, though an equal object came earlier
	Reference              // refers back to another object
	Flagged                // has the reference flag
	Unflagged              // lacks it
	Interned               // is interned
	Uninterned             // is not
	Unsorted               // every set in the file keeps the order of its items; At is 0
)

var formNames = [...]string{"copy", "reference", "flagged", "unflagged", "interned", "uninterned", "unsorted"}

func (f Form) String() string { return formNames[f] }

// ParseForm is the inverse of [Form.String].
func ParseForm(name string) (Form, error) {
	i := slices.Index(formNames[:], name)
	if i < 0 {
		return 0, fmt.Errorf("unknown marshal form %q: the forms are %v", name, formNames)
	}
	return Form(i), nil
}

// ErrIrregular is the error for a valid file that no Writer can reproduce:
// it has bytes after its end, or an encoding that CPython no longer writes.
var ErrIrregular = errors.New("the .pyc file is not encoded as CPython would encode it")

// Departures returns what a [Writer] needs, beside the results of [ReadFile],
// to write the .pyc in data again byte for byte.
func Departures(data []byte) ([]Departure, error) {
	header, actual, err := new(decoder).file(data)
	if err != nil {
		return nil, err
	}
	c, _ := actual.Value.(*code.Code)
	for _, base := range [][]Departure{nil, {{Form: Unsorted}}} {
		w := Writer{Departures: base}
		rule, err := w.Graph(c)
		if err != nil {
			return nil, err
		}
		r := recorder{found: base, written: map[*Object]int{}, copies: map[*Object]int{}}
		r.compare(actual, rule)
		w.Departures = r.found
		if again, err := w.AppendFile(nil, header, c); err == nil && bytes.Equal(again, data) {
			return r.found, nil
		}
	}
	return nil, ErrIrregular
}

// A recorder walks a file's graph beside the one that the rules give.
type recorder struct {
	next    int
	written map[*Object]int // where each of the file's objects starts
	copies  map[*Object]int // where each of the rules' objects was last written
	found   []Departure
}

func (r *recorder) compare(actual, rule *Object) {
	at := r.next
	r.next++
	if actual.isSingleton() || !alike(actual, rule) {
		return
	}
	note := func(departs bool, form Form) {
		if departs {
			r.found = append(r.found, Departure{At: at, Form: form})
		}
	}
	expected, repeats := r.copies[rule]
	if same, ok := r.written[actual]; ok {
		if !repeats || same != expected {
			r.found = append(r.found, Departure{At: at, Form: Reference, Same: same})
		}
		return
	}
	r.written[actual], r.copies[rule] = at, at
	note(repeats, Copy)
	note(actual.Flagged && !rule.Flagged, Flagged)
	note(!actual.Flagged && rule.Flagged, Unflagged)
	note(actual.Interned && !rule.Interned, Interned)
	note(!actual.Interned && rule.Interned, Uninterned)
	for i, item := range actual.Items {
		r.compare(item, rule.Items[i])
	}
}

// A replayer copies the graph that the rules give, with departures.
type replayer struct {
	departures map[int][]Departure
	written    []*Object // by At; nil for a reference, and until the object is complete
	copies     map[*Object]*Object
}

func replay(root *Object, departures []Departure) *Object {
	r := replayer{departures: map[int][]Departure{}, copies: map[*Object]*Object{}}
	for _, d := range departures {
		r.departures[d.At] = append(r.departures[d.At], d)
	}
	return r.copy(root)
}

func (r *replayer) copy(rule *Object) *Object {
	at := len(r.written)
	r.written = append(r.written, nil)
	if rule.isSingleton() {
		return rule
	}
	o, earlier := new(*rule), r.copies[rule]
	for _, d := range r.departures[at] {
		switch d.Form {
		case Copy:
			earlier = nil
		case Reference:
			if 0 <= d.Same && d.Same < at && r.written[d.Same] != nil && equal(r.written[d.Same], rule) {
				earlier = r.written[d.Same]
			}
		case Flagged, Unflagged:
			o.Flagged = d.Form == Flagged
		case Interned, Uninterned:
			o.Interned = d.Form == Interned
		}
	}
	if earlier != nil {
		return earlier
	}
	o.Items = make([]*Object, len(rule.Items))
	for i, item := range rule.Items {
		o.Items[i] = r.copy(item)
	}
	r.written[at], r.copies[rule] = o, o
	return o
}
