package core

// A Host is the one gate between an interpreter and the world outside it. No
// module reaches a file, the environment, a clock or a process in another way.
type Host interface{}
