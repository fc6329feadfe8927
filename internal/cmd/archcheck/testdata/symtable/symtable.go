package symtable

import (
	_ "github.com/pyc/pyc/code/target"
	_ "github.com/pyc/pyc/parser" // want "symtable may not import"
)
