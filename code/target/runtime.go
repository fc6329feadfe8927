package target

// Runtime describes what a target's instructions mean to the VM.
type Runtime struct{}

func runtimeOf(minor) Runtime { return Runtime{} }
