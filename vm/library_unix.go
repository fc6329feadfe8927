//go:build unix

package vm

import "github.com/pyc/pyc/vm/internal/lib/posix"

// These modules exist only on Unix.
func init() { library.Modules = append(library.Modules, posix.Subprocess) }
