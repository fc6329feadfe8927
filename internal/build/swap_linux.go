package build

import "golang.org/x/sys/unix"

// swap does what renaming from over the existing file to would do, and reports
// whether it could. On ext4 such a rename first sends the new file to the disk,
// which costs more than everything else that a build asks of the system. A
// .pyc that replaces nothing is not sent either, and needs it no more.
func swap(from, to string) bool {
	if unix.Renameat2(unix.AT_FDCWD, from, unix.AT_FDCWD, to, unix.RENAME_EXCHANGE) != nil {
		return false
	}
	_ = unix.Unlink(from) // The new file is in place, whatever becomes of the old.
	return true
}
