// Package errno is the errno module.
package errno

import (
	"maps"
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
)

// Module defines the errno module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{Name: "errno", Doc: "The numbers of the operating system's errors.", Init: initModule}
}

// aliases returns the names that some systems give a number which has another.
func aliases() map[string]string {
	return map[string]string{"EWOULDBLOCK": "EAGAIN", "EOPNOTSUPP": "ENOTSUP", "ENOTSUP": "EOPNOTSUPP", "EDEADLOCK": "EDEADLK"}
}

func initModule(t *core.Thread, m *core.Module) error {
	s, numbers, byNumber := t.Script(), numbers(), t.NewDict()
	for _, name := range slices.Sorted(maps.Keys(numbers)) {
		m.Set(t, name, core.Int(int(numbers[name])))
		s.Fail(byNumber.Set(t, core.Int(int(numbers[name])), t.Text(name)))
	}
	for _, alias := range slices.Sorted(maps.Keys(aliases())) {
		if number, ok := numbers[aliases()[alias]]; ok && numbers[alias] == 0 {
			m.Set(t, alias, core.Int(int(number)))
		}
	}
	m.Set(t, "errorcode", byNumber.Value())
	return s.Err
}
