package main

import (
	"os"
	"runtime/debug"
	"slices"
	"syscall"
)

const (
	runtimeReserve = 1400 << 20 // address space that Go takes for its tables and code, whatever the heap
	ampleSpace     = 8 << 30    // a limit from here on needs no care
)

// fitAddressSpace makes the most of a tight limit on address space, such as
// "ulimit -v" sets. The Go runtime knows nothing of that limit, and dies at it.
func fitAddressSpace() {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur >= ampleSpace {
		return
	}
	// The C library reserves 64 MiB for each thread, though pyc never calls it.
	// Only a variable that is set before the process starts prevents that.
	if _, set := os.LookupEnv("MALLOC_ARENA_MAX"); !set && linksC() {
		if self, err := os.Executable(); err == nil {
			_ = syscall.Exec(self, os.Args, append(os.Environ(), "MALLOC_ARENA_MAX=1")) // on failure, make do
		}
	}
	if limit.Cur > runtimeReserve && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(int64(limit.Cur-runtimeReserve) / 2) // the rest is for growing stacks, and for gaps
	}
}

func linksC() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "CGO_ENABLED", Value: "1"})
}
