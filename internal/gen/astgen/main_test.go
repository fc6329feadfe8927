package main

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	files, err := generate("../../../parser/ast/python.schema")
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range files {
		if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is stale: run go generate ./parser/ast (%v)", path, err)
		}
	}
}

func TestUnknownType(t *testing.T) {
	_, err := parseSchema("test", "# is a test.\nnode A(B Missing)")
	if err == nil || !strings.Contains(err.Error(), "A.B: unknown type Missing") {
		t.Errorf("got %v", err)
	}
}
