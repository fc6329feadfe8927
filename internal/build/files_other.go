//go:build !unix

package build

import "os"

var (
	openFile = os.OpenFile
	rename   = os.Rename
)
