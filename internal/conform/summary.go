package conform

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/pyc/pyc/code/marshal"
)

// A Summary is enough of an [Outcome] to check another against, and small enough to keep.
type Summary struct {
	// Digest covers every field of every code object but the filename. It is empty after an error.
	Digest      string       `json:",omitempty"`
	Diagnostics []Diagnostic `json:",omitempty"`
}

// Summarize returns the summary of o.
func Summarize(o Outcome) Summary {
	summary := Summary{Diagnostics: o.Diagnostics}
	if o.Pyc == nil {
		return summary
	}
	_, module, err := marshal.ReadFile(o.Pyc)
	if err != nil {
		summary.Digest = err.Error()
		return summary
	}
	digest := sha256.New()
	for c := range module.All() {
		//nolint:staticcheck // the bytes are no text
		fmt.Fprintln(digest, c.Name, c.Qualname, c.FirstLine, c.Flags, c.ArgCount, c.PosOnlyArgCount, c.KwOnlyArgCount,
			c.StackSize, keys(c.Consts), c.Names, c.Locals, c.Bytecode, c.LineTable, c.ExceptionTable)
	}
	summary.Digest = fmt.Sprintf("%x", digest.Sum(nil)[:8])
	return summary
}

// Equal reports whether two summaries say the same.
func (s Summary) Equal(other Summary) bool {
	return s.Digest == other.Digest && slices.Equal(s.Diagnostics, other.Diagnostics)
}

// Difference describes how pyc's outcome differs from the one that s summarizes, or returns "".
func (s Summary) Difference(got Outcome) string {
	switch {
	case s.Digest == "":
		return errorDifference(s.Diagnostics[0], got)
	case Summarize(got).Digest != s.Digest || !maps.Equal(setOf(s.Diagnostics), setOf(got.Diagnostics)):
		return fmt.Sprintf("got %v, want %v", Summarize(got), s)
	}
	return ""
}
