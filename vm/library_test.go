package vm

import (
	"bytes"
	"strings"
	"testing"
)

// promised are the modules that the manual says need no installation.
const promised = `abc array base64 binascii bisect cmath codecs collections collections.abc contextlib copy csv dataclasses
datetime decimal dis enum fractions functools gc hashlib heapq hmac importlib io itertools json logging math numbers operator
os os.path pathlib pprint random re stat statistics string struct sys textwrap time traceback types typing unicodedata
urllib.parse uuid warnings weakref zlib`

// TestModulesAreWhole imports each module on its own, with no files and no environment. To list
// a module's globals makes all that it has put off, so a definition that cannot be made fails here.
func TestModulesAreWhole(t *testing.T) {
	names := strings.Fields(promised)
	for _, def := range library.Modules {
		if !strings.Contains(promised, def.Name+" ") {
			names = append(names, def.Name)
		}
	}
	for _, name := range names {
		var stderr bytes.Buffer
		in := open(t, Config{Stderr: &stderr, Limits: Limits{Memory: Unlimited}})
		err := in.Exec(t.Context(), "import "+name+" as module; [getattr(module, name) for name in vars(module).get('__all__', ())]")
		if err != nil || stderr.Len() > 0 {
			t.Errorf("%s: %v %s", name, err, &stderr)
		}
	}
}

func TestModulesAreListedUnderTheirNames(t *testing.T) {
	for _, entry := range library.Modules {
		if def := library.Module(entry.Name); def.Name != entry.Name {
			t.Errorf("%s is listed as %s", def.Name, entry.Name)
		}
	}
}
