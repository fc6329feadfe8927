package vm

import (
	"github.com/pyc/pyc/vm/internal/core"
)

// library is every built-in module and service. Importing a package under
// internal/types defines its types' behaviour.
var library = &core.Library{
	Modules: []*core.ModuleDef{},
}
