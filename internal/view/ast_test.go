package view

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser"
)

func TestConstantsInTreeJSON(t *testing.T) {
	for src, want := range map[string]string{
		"None": `null`, "True": `true`, "1e22": `1e+22`, "18446744073709551616": `18446744073709551616`, `"\0é"`: `"\u0000é"`,
		"1e999":    `{"_type":"float","repr":"inf"}`,
		"2j":       `{"_type":"complex","repr":"2j"}`,
		"...":      `{"_type":"ellipsis","repr":"Ellipsis"}`,
		`b"a"`:     `{"_type":"bytes","repr":"b'a'"}`,
		`"\ud800"`: `{"_type":"str","repr":"'\\ud800'"}`,
	} {
		file, err := parser.Parse("test.py", []byte(src), parser.Options{Mode: parser.Eval})
		if err != nil {
			t.Fatal(err)
		}
		var out bytes.Buffer
		if err := WriteTreeJSON(&out, file.Root, target.Default()); err != nil {
			t.Fatal(err)
		}
		prefix := `{"_type":"Expression","body":{"_type":"Constant","value":` + want + `,"lineno":1,"col_offset":0,`
		if !json.Valid(out.Bytes()) || !strings.HasPrefix(out.String(), prefix) {
			t.Errorf("%s: got %s", src, &out)
		}
	}
}
