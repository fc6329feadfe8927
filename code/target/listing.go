package target

// Listing describes how a target's dis module prints bytecode.
type Listing struct{}

func listingOf(minor) Listing { return Listing{} }
