package target

// Syntax describes a target's grammar and its parser's diagnostics.
type Syntax struct{}

func syntaxOf(minor) Syntax { return Syntax{} }
