package target

import (
	"strconv"
	"strings"
)

// RuntimeVersion returns the release of Python whose object model and library
// the VM has, whatever the target of the bytecode. It is the default target's.
func RuntimeVersion() (major, minor, micro int) {
	var parts [3]int
	for i, part := range strings.SplitN(Default().Release, ".", len(parts)) {
		parts[i], _ = strconv.Atoi(part) // the table of targets holds only numbers
	}
	return parts[0], parts[1], parts[2]
}
