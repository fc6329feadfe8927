//go:build !linux

package signals

import "syscall"

func restoreDefault(number syscall.Signal) error { return returnToGo(number) }
