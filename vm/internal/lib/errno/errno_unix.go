//go:build unix

package errno

import (
	"syscall"

	"golang.org/x/sys/unix"
)

func numbers() map[string]syscall.Errno {
	all := map[string]syscall.Errno{}
	for number := range syscall.Errno(256) {
		if name := unix.ErrnoName(number); name != "" {
			all[name] = number
		}
	}
	return all
}
