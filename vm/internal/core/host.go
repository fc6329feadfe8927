package core

import "github.com/pyc/pyc/vm/internal/host"

// A Host is the one gate between an interpreter and the world outside it. No
// module reaches a file, the environment, a clock or a process in another way.
type Host = host.Host
