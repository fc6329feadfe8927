//go:build !linux

package build

// A replacer puts new files in place of old ones. Here it can only rename.
type replacer struct{}

func newReplacer() *replacer { return new(replacer) }

func (*replacer) swap(_, _ string) bool { return false }
func (*replacer) close()                {}
