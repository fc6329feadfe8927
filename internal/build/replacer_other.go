//go:build !linux

package build

import "io/fs"

// A replacer puts new files in place of old ones. Here it can only rename.
type replacer struct{}

func newReplacer() *replacer { return new(replacer) }

func (*replacer) resemblesNew(fs.FileInfo, fs.FileMode) bool { return false }
func (*replacer) swap(_, _ string) bool                      { return false }
func (*replacer) close()                                     {}
