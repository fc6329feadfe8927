// Package sys is the sys module.
package sys

import (
	"encoding/binary"
	"math"
	"runtime"
	"slices"
	"strings"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/importer"
	"github.com/pyc/pyc/vm/internal/types/numbers"
	"github.com/pyc/pyc/vm/internal/types/record"
)

// Module defines the sys module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "sys",
		Doc:   "The interpreter's own objects and settings.",
		Funcs: slices.Concat(hookFuncs(), runtimeFuncs()),
		Init:  initModule,
	}
}

var (
	versionType = record.Plan("sys.version_info", 5, "major minor micro releaselevel serial")
	floatType   = record.Plan("sys.float_info", 11,
		"max max_exp max_10_exp min min_exp min_10_exp dig mant_dig epsilon radix rounds")
	intType    = record.Plan("sys.int_info", 4, "bits_per_digit sizeof_digit default_max_str_digits str_digits_check_threshold")
	hashType   = record.Plan("sys.hash_info", 9, "width modulus inf nan imag algorithm hash_bits seed_bits cutoff")
	threadType = record.Plan("sys.thread_info", 3, "name lock version")
	flagsType  = record.Plan("sys.flags", 18, "debug inspect interactive optimize dont_write_bytecode no_user_site no_site "+
		"ignore_environment verbose bytes_warning quiet hash_randomization isolated dev_mode utf8_mode "+
		"warn_default_encoding safe_path int_max_str_digits gil")
)

// Flags are the options that sys.flags shows.
type Flags struct {
	Isolated, IgnoreEnvironment, NoSite, SafePath, DevMode, Inspect bool
}

// SetFlags sets sys.flags.
func SetFlags(t *core.Thread, f Flags) {
	bit := func(on bool) core.Value { return core.Int(core.Bool(on).Int()) }
	off, on := bit(false), bit(true)
	Set(t, "flags", flagsType.Make(t, off, bit(f.Inspect), bit(f.Inspect), core.Int(t.Optimize), on, on, bit(f.NoSite),
		bit(f.IgnoreEnvironment), off, off, off, on, bit(f.Isolated), core.Bool(f.DevMode), on,
		off, core.Bool(f.SafePath), core.Int(numbers.MaxStrDigits(t)), core.None))
}

// Get returns an attribute of sys, which may be absent.
func Get(t *core.Thread, name string) core.Value { return t.Sys.GetStr(t.Intern(name)) }

// Set sets an attribute of sys.
func Set(t *core.Thread, name string, value core.Value) { t.Sys.SetStr(t.Intern(name), value) }

func initModule(t *core.Thread, m *core.Module) error {
	if m.Dict(t) != t.Sys { // it was imported afresh
		return m.Dict(t).Update(t, t.Sys.Value())
	}
	describeVersion(t, m)
	describeMachine(t, m)
	SetFlags(t, Flags{})
	for name := range strings.FieldsSeq("executable _base_executable prefix base_prefix exec_prefix base_exec_prefix _framework abiflags") {
		m.Set(t, name, core.EmptyStr)
	}
	for _, name := range []string{"breakpointhook", "displayhook", "excepthook", "unraisablehook"} {
		m.Set(t, "__"+name+"__", Get(t, name))
	}
	m.SetAll(t, map[string]core.Value{
		"_git":                 t.NewTuple(t.Text("pyc"), core.EmptyStr, core.EmptyStr),
		"_home":                core.None,
		"_stdlib_dir":          core.None,
		"_xoptions":            t.NewDict().Value(),
		"api_version":          core.Int(1013),
		"argv":                 t.NewList([]core.Value{core.EmptyStr}).Value(),
		"builtin_module_names": t.TakeTuple(t.Script().Strs(importer.BuiltinNames(t))),
		"copyright":            t.Text("Copyright the pyc authors."),
		"dont_write_bytecode":  core.True,
		"orig_argv":            t.NewList(nil).Value(),
		"platlibdir":           t.Text("lib"),
		"pycache_prefix":       core.None,
		"warnoptions":          t.NewList(nil).Value(),
	})
	importer.Install(t, m)
	return nil
}

// lateAttribute is the module's __getattr__. It makes what is too costly for start-up.
func lateAttribute(t *core.Thread, args []core.Value) (core.Value, error) {
	if args[0].Str().String() != "stdlib_module_names" {
		return core.Value{}, core.AttributeError.Errorf("module 'sys' has no attribute '%s'", args[0].Str())
	}
	names, err := t.Library.NewSet(t, t.Script().Strs(importer.StandardNames()), true)
	if err == nil {
		t.Sys.SetStr(args[0].Str(), names)
	}
	return names, err
}

func describeVersion(t *core.Thread, m *core.Module) {
	const finalRelease = 0xf0
	major, minor, micro := target.RuntimeVersion()
	version := versionType.Make(t, core.Int(major), core.Int(minor), core.Int(micro), t.Text("final"), core.Int(0))
	hexVersion := core.Int(major<<24 | minor<<16 | micro<<8 | finalRelease)
	m.SetAll(t, map[string]core.Value{
		"hexversion": hexVersion,
		"implementation": record.NewNamespace(t, []record.Field{
			{Name: "name", Value: t.Text("pyc")},
			{Name: "cache_tag", Value: t.Text(t.Target.CacheTag())},
			{Name: "version", Value: version},
			{Name: "hexversion", Value: hexVersion},
			{Name: "_multiarch", Value: t.Text(multiarch())},
		}),
		// The platform module parses this form.
		"version":      t.Text(target.Default().Release + " (pyc) [" + runtime.Version() + "]"),
		"version_info": version,
	})
}

// multiarch names the machine as CPython's build does. Lib's sysconfig finds its data by it.
func multiarch() string {
	if runtime.GOOS != "linux" {
		return runtime.GOOS
	}
	switch runtime.GOARCH {
	case "amd64":
		return "x86_64-linux-gnu"
	case "arm64":
		return "aarch64-linux-gnu"
	}
	return runtime.GOARCH + "-linux-gnu"
}

func describeMachine(t *core.Thread, m *core.Module) {
	platform, order := runtime.GOOS, "big"
	if platform == "windows" {
		platform = "win32"
	}
	if binary.NativeEndian.Uint16([]byte{1, 0}) == 1 {
		order = "little"
	}
	n := core.Int
	m.SetAll(t, map[string]core.Value{
		"byteorder": t.Text(order),
		"float_info": floatType.Make(t, core.Float(math.MaxFloat64), n(1024), n(308), core.Float(0x1p-1022), n(-1021), n(-307),
			n(15), n(53), core.Float(0x1p-52), n(2), n(1)),
		"float_repr_style": t.Text("short"),
		"hash_info":        hashType.Make(t, n(64), core.Int64(1<<61-1), n(314159), n(0), n(1000003), t.Text(text.HashName), n(32), n(64), n(0)),
		"int_info":         intType.Make(t, n(30), n(4), n(4300), n(numbers.MinStrDigits)),
		"maxsize":          n(math.MaxInt),
		"maxunicode":       n(0x10FFFF),
		"platform":         t.Text(platform),
		"thread_info":      threadType.Make(t, core.None, core.None, core.None),
	})
}

// Config defines the _sysconfig module.
func Config() *core.ModuleDef {
	return &core.ModuleDef{Name: "_sysconfig", Funcs: []core.Def{getter("config_vars", func(t *core.Thread) core.Value {
		vars := t.NewDict()
		vars.SetStr(t.Intern("Py_GIL_DISABLED"), core.Int(0))
		return vars.Value()
	})}}
}
