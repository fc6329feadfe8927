package vm

import (
	"testing"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
)

// importAfresh imports a module in a new interpreter.
func importAfresh(t *testing.T, name string) (*core.Script, core.Value) {
	t.Helper()
	thread, err := core.NewInterp(library, host.Closed, target.Default())
	if err != nil {
		t.Fatal(err)
	}
	s := thread.Script()
	return s, s.Check(thread.Import(name))
}

// A module may put off its definitions, which must then work in any order.
func TestAnyGlobalCanBeUsedFirst(t *testing.T) {
	for _, def := range library.Modules {
		t.Run(def.Name, func(t *testing.T) {
			t.Parallel()
			s, module := importAfresh(t, def.Name)
			if s.Err != nil {
				t.Fatal(s.Err)
			}
			atImport := s.T.DictOf(module).Copy(s.T)
			all := s.Attr(module, "__dict__").Dict()
			if s.Err != nil {
				t.Fatal(s.Err)
			}
			for name, want := range all.All() {
				if !atImport.GetStr(name.Str()).Absent() {
					continue
				}
				s, module := importAfresh(t, def.Name)
				if got := s.Attr(module, name.Str().String()); s.Err != nil || got.TypeName() != want.TypeName() {
					t.Errorf("%s is a %s, want a %s (error: %v)", name.Str(), got.TypeName(), want.TypeName(), s.Err)
				}
			}
		})
	}
}
