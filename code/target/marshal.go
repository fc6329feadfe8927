package target

// Marshal describes how a target serializes code objects.
type Marshal struct{}

func marshalOf(minor) Marshal { return Marshal{} }
