package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/docker/go-units"
	"github.com/spf13/pflag"

	"github.com/pyc/pyc/vm"
)

// addSandboxFlags adds the flags for limits and grants. Call confine once they are parsed.
func addSandboxFlags(flags *pflag.FlagSet, program *vm.Command) (confine func()) {
	sandbox, limits := new(vm.Sandbox), &program.Limits
	isOn := flags.Bool("sandbox", false, "deny files, the environment, the network and processes, and set default limits")
	addList(flags, &sandbox.Read, "allow-read", "", "let the sandbox read `DIR`; implies --sandbox")
	addList(flags, &sandbox.Write, "allow-write", "", "let the sandbox read and write `DIR`; implies --sandbox")
	addLimit(flags, "max-memory", "stop at this `SIZE` of live data (in the sandbox, 64MiB)", &limits.Memory, parseSize)
	addLimit(flags, "timeout", "stop after this `TIME` (in the sandbox, 10s)", &limits.Time, time.ParseDuration)
	addLimit(flags, "max-steps", "stop after `N` calls and turns of a loop (in the sandbox, a billion)", &limits.Steps,
		func(text string) (int64, error) { return strconv.ParseInt(text, 0, 64) })
	addLimit(flags, "max-output", "stop at this `SIZE` of output (16MiB); implies --sandbox", &limits.Output, parseSize)
	return func() {
		if *isOn || slices.ContainsFunc([]string{"allow-read", "allow-write", "max-output"}, flags.Changed) {
			program.Sandbox = sandbox
		}
	}
}

func addLimit[N ~int64](flags *pflag.FlagSet, name, usage string, limit *N, parse func(string) (N, error)) {
	flags.Func(name, usage, func(text string) (err error) {
		if text == "none" {
			*limit = vm.Unlimited
		} else if *limit, err = parse(text); err == nil && *limit <= 0 {
			err = errors.New(`a limit must be above zero, or "none"`)
		}
		return err
	})
}

func parseSize(text string) (int64, error) {
	parse := units.FromHumanSize
	if strings.ContainsAny(text, "iI") {
		parse = units.RAMInBytes
	}
	size, err := parse(strings.TrimSuffix(text, "i"))
	if err != nil {
		return 0, errors.New("a size is like 500kB, 64MiB or 2GiB")
	}
	return size, nil
}

// enforceTimeout ends the process if the program is still there well after its
// time, as when it is blocked in a write that nothing reads.
func enforceTimeout(limit time.Duration) {
	const patience = 500 * time.Millisecond
	if limit > 0 && limit < math.MaxInt64-patience {
		time.AfterFunc(limit+patience, func() {
			time.AfterFunc(patience/5, func() { os.Exit(1) }) // standard error may be blocked too
			fmt.Fprintln(os.Stderr, "pyc:", &vm.LimitError{Resource: vm.Time, Limit: int64(limit)})
			os.Exit(1)
		})
	}
}
