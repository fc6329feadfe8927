package vm_test

import (
	"testing"

	"github.com/pyc/pyc/vm"
)

func start(t *testing.T, script string) *vm.Interpreter {
	in, err := vm.New(vm.Config{})
	if err == nil {
		t.Cleanup(func() { _ = in.Close() })
		err = in.Exec(t.Context(), script)
	}
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func TestRepeatedLookupSeesChanges(t *testing.T) {
	in := start(t, "def abs(x): return 1")
	for _, step := range []struct {
		script string
		want   int
	}{{"", 1}, {"def abs(x): return 2", 2}, {"del abs", 7}, {"other = 0\ndef abs(x): return 3", 3}} {
		var got int
		if err := in.Exec(t.Context(), step.script); err != nil {
			t.Fatal(err)
		}
		if err := in.Call(t.Context(), &got, "abs", -7); err != nil || got != step.want {
			t.Errorf("after %q: got %d, %v; want %d", step.script, got, err, step.want)
		}
	}
}

func TestRecordsOfOneSizeKeepTheirOwnKeys(t *testing.T) {
	type record = map[string]any
	in := start(t, "")
	for _, step := range []struct {
		value record
		want  string
	}{
		{record{"b": 1, "a": 2}, "{'a': 2, 'b': 1}"},
		{record{"b": 3, "a": nil}, "{'a': None, 'b': 3}"},
		{record{"a": 4, "c": 5}, "{'a': 4, 'c': 5}"},
		{record{"a": record{"y": 6, "x": 7}, "c": record{}}, "{'a': {'x': 7, 'y': 6}, 'c': {}}"},
	} {
		var got string
		if err := in.Call(t.Context(), &got, "repr", step.value); err != nil || got != step.want {
			t.Errorf("got %s, %v; want %s", got, err, step.want)
		}
	}
}
