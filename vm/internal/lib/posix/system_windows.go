package posix

import "github.com/pyc/pyc/vm/internal/core"

const systemFeatures = ""

func systemConstants() map[string]int { return nil }

func addSystemTables(*core.Thread, *core.Module) {}

func (p place) on(c *call) core.Host {
	c.Raise(core.NotImplementedError, "dir_fd and follow_symlinks are unavailable on this platform")
	return nil
}

func systemFuncs() []core.Def { return nil }

func systemTypes() []*core.Type { return nil }
