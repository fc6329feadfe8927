package view

import (
	"encoding/json"
	"io"

	"github.com/pyc/pyc/code"
)

// WriteJSON prints a view as one line of JSON.
func WriteJSON(w io.Writer, view any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(view)
}

// printable returns names as JSON should have them: never null, and with
// escapes for what UTF-8 cannot hold.
func printable(names []string) []string {
	shown := make([]string, len(names))
	for i, name := range names {
		shown[i] = code.Printable(name)
	}
	return shown
}
