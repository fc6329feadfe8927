package pytime

import (
	"syscall"
	"time"

	"golang.org/x/sys/windows"

	"github.com/pyc/pyc/vm/internal/core"
)

func systemFuncs() []core.Def { return nil }

func systemClocks() map[string]int { return nil }

func uptime() time.Duration { return windows.DurationSinceBoot() }

func processTime() (time.Duration, error) {
	process, err := syscall.GetCurrentProcess()
	var usage syscall.Rusage
	if err == nil {
		err = syscall.GetProcessTimes(process, &usage.CreationTime, &usage.ExitTime, &usage.KernelTime, &usage.UserTime)
	}
	length := func(t syscall.Filetime) time.Duration {
		return (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)) * 100
	}
	return length(usage.KernelTime) + length(usage.UserTime), err
}

func nap(length time.Duration) { time.Sleep(length) }
