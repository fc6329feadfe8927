package build

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/pyc/pyc/code/target"
)

// A Choice is a target, and why it was chosen.
type Choice struct {
	Target *target.Target
	// From is "--target", "default", or the folder or file that names the version.
	From string
}

func (o *Options) explicitChoices() (choices []Choice) {
	for _, t := range o.Targets {
		choices = append(choices, Choice{t, "--target"})
	}
	return choices
}

// A clue is a sign of which Python will load the files in a folder.
type clue struct {
	version   string // such as "3.12"; empty if there is no clue
	from      string
	inLibrary bool // from a lib/python3.X folder, which outranks a pyvenv.cfg
}

const venvConfig = "pyvenv.cfg"

// choose returns the target that c points to.
func (c clue) choose() ([]Choice, error) {
	if c.version == "" {
		return []Choice{{target.Default(), "default"}}, nil
	}
	t, err := target.Lookup(c.version)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.from, err)
	}
	return []Choice{{t, c.from}}, nil
}

// clueAt returns the clue for a folder with an absolute path, given the clue
// for its parent. It looks for a pyvenv.cfg only if there may be one.
func clueAt(folder string, parent clue, mayBeVenv bool) clue {
	above, name := filepath.Split(folder)
	if version, ok := strings.CutPrefix(name, "python"); ok {
		version = strings.TrimSuffix(version, "t") // a free-threaded build loads the same files
		if lib := filepath.Base(above); (lib == "lib" || lib == "lib64") && version != "" && featureVersion(version) == version {
			return clue{version: version, from: folder, inLibrary: true}
		}
	}
	if mayBeVenv && !parent.inLibrary {
		if c := venvClue(folder); c.version != "" {
			return c
		}
	}
	return parent
}

// venvClue reads the version from the pyvenv.cfg in folder, if there is one.
// The venv module calls the key version; virtualenv and uv, version_info.
func venvClue(folder string) clue {
	path := filepath.Join(folder, venvConfig)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return clue{}
	}
	config, _ := os.ReadFile(path) // A file that cannot be read gives no clue.
	for _, line := range ParseList(string(config)) {
		key, value, _ := strings.Cut(line, "=")
		if key = strings.ToLower(strings.TrimSpace(key)); key == "version" || key == "version_info" {
			return clue{version: featureVersion(strings.TrimSpace(value)), from: path}
		}
	}
	return clue{}
}

// featureVersion returns the "X.Y" that starts version, or "".
func featureVersion(version string) string {
	var major, minor uint
	if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err != nil {
		return ""
	}
	return fmt.Sprintf("%d.%d", major, minor)
}
