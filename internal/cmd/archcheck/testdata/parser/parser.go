package parser

import "github.com/pyc/pyc/code/target"

const newest = "3.15" // want "belongs in code/target"

func describe(t *target.Target, o target.Opcode) string {
	if t.Name >= newest { // want "named feature"
		return "new"
	}
	if t.ExceptStar && o.Name == "NOP" {
		return "Python " + t.Name
	}
	return ""
}
