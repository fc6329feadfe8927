package vm

import (
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/json"
	"github.com/pyc/pyc/vm/internal/lib/re"
	_ "github.com/pyc/pyc/vm/internal/types/numbers" // int, bool, float and complex
	_ "github.com/pyc/pyc/vm/internal/types/strs"    // str, bytes and bytearray
)

// library is every built-in module and service. Importing a package under
// internal/types defines its types' behaviour.
var library = &core.Library{
	Modules: []*core.ModuleDef{
		json.Accelerator,
		json.Decoder,
		json.Encoder,
		json.Module,
		json.Scanner,
		re.Engine,
		re.Module,
	},
}
