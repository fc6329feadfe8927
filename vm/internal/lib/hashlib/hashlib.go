// Package hashlib is the hashlib and hmac modules, on Go's crypto packages.
package hashlib

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/sets"
)

var setup = core.Once{Func: defineHash}

// Module defines hashlib.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "hashlib",
		Setup: setup.Do,
		Doc:   "Secure hashes, and keys derived from passwords.",
		Funcs: slices.Concat(constructors("", "md5", "sha"), functions()),
		Types: []*core.Type{blake2bType, blake2sType},
		Init: func(t *core.Thread, m *core.Module) error {
			s := t.Script()
			var names []core.Value
			for _, a := range algorithms {
				names = append(names, t.Text(a.name))
			}
			all := slices.Clone(names[:guaranteed])
			for name := range strings.FieldsSeq("new algorithms_guaranteed algorithms_available file_digest pbkdf2_hmac") {
				all = append(all, t.Text(name))
			}
			m.Set(t, "algorithms_guaranteed", s.Check(sets.New(t, names[:guaranteed], false)))
			m.Set(t, "algorithms_available", s.Check(sets.New(t, names, false)))
			m.Set(t, "__all__", t.TakeTuple(all))
			return s.Err
		},
	}
}

// Native defines the _hashlib module.
func Native() *core.ModuleDef {
	return &core.ModuleDef{
		Name: "_hashlib", Types: []*core.Type{hashType, xofType, unsupportedError},
		Setup: setup.Do,
		Funcs: slices.Concat(constructors("openssl_", "md5", "sha"), functions(), []core.Def{
			compareDigest,
			{Sig: "get_fips_mode()", Fn: func(*core.Thread, []core.Value) (core.Value, error) { return core.Int(0), nil }},
		}),
	}
}

// Blake2 defines the _blake2 module.
func Blake2() *core.ModuleDef {
	return &core.ModuleDef{Name: "_blake2", Setup: setup.Do, Types: []*core.Type{blake2bType, blake2sType}}
}

// MD5 defines the _md5 module.
func MD5() *core.ModuleDef {
	return &core.ModuleDef{Name: "_md5", Setup: setup.Do, Funcs: constructors("", "md5")}
}

// SHA1 defines the _sha1 module.
func SHA1() *core.ModuleDef {
	return &core.ModuleDef{Name: "_sha1", Setup: setup.Do, Funcs: constructors("", "sha1")}
}

// SHA2 defines the _sha2 module.
func SHA2() *core.ModuleDef {
	return &core.ModuleDef{Name: "_sha2", Setup: setup.Do, Funcs: constructors("", "sha2", "sha384", "sha512")}
}

// SHA3 defines the _sha3 module.
func SHA3() *core.ModuleDef {
	return &core.ModuleDef{Name: "_sha3", Setup: setup.Do, Funcs: constructors("", "sha3_", "shake")}
}

func (a *algorithm) constructor(prefix string) core.Def {
	return core.Def{
		Sig: prefix + a.name + "(data=?, *, usedforsecurity=True, string=?)",
		Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
			return begin(t, a.name, a.start(), args[0].Or(args[2]))
		},
	}
}

// constructors returns a function for each algorithm whose name starts with one of families.
func constructors(prefix string, families ...string) []core.Def {
	var defs []core.Def
	for i := range algorithms[:guaranteed] {
		a := &algorithms[i]
		if slices.ContainsFunc(families, func(family string) bool { return strings.HasPrefix(a.name, family) }) {
			defs = append(defs, a.constructor(prefix))
		}
	}
	return defs
}

func functions() []core.Def {
	return []core.Def{
		{Sig: "new(name, data=?, **kwargs)", Fn: newByName, Doc: "Return a hash object for the algorithm with a name."},
		{Sig: "__get_builtin_constructor(name)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
			return constructorNamed(t, args[0])
		}},
		{Sig: "file_digest(fileobj, digest, /, *, _bufsize: int = 262144)", Fn: core.Scripted(fileDigest), Doc: "Return the hash of a binary file."},
		{Sig: "pbkdf2_hmac(hash_name: str, password, salt, iterations: int, dklen: int|None = None)", Fn: core.Scripted(deriveByPBKDF2)},
		{Sig: "scrypt(password, *, salt, n: int, r: int, p: int, maxmem: int = 0, dklen: int = 64)", Fn: core.Scripted(deriveByScrypt)},
	}
}

func algorithmNamed(name core.Value) (*algorithm, error) {
	if name.Str() == nil {
		return nil, core.TypeError.Errorf("name must be a string")
	}
	a, err := lookUp(name.Str().String())
	if err != nil {
		return nil, core.ValueError.Errorf("unsupported hash type %s", name.Str())
	}
	return a, nil
}

func constructorNamed(t *core.Thread, name core.Value) (core.Value, error) {
	switch a, err := algorithmNamed(name); {
	case err != nil:
		return core.Value{}, err
	case strings.HasPrefix(a.name, "blake2"):
		return t.ImportAttr("_blake2", a.name)
	default:
		return core.NewBuiltin(a.constructor("")).Value(), nil
	}
}

func newByName(t *core.Thread, args []core.Value) (core.Value, error) {
	name, data, options := args[0], args[1], args[2]
	if options.Absent() {
		a, err := algorithmNamed(name)
		if err != nil {
			return core.Value{}, err
		}
		return begin(t, a.name, a.start(), data)
	}
	create, err := constructorNamed(t, name)
	if err != nil {
		return core.Value{}, err
	}
	return t.CallDict(create, slices.DeleteFunc([]core.Value{data}, core.Value.Absent), options.Dict())
}

func fileDigest(s *core.Script, args []core.Value) core.Value {
	file, h := args[0], args[1]
	if h.Str() != nil {
		h = s.Check(newByName(s.T, []core.Value{h, {}, {}}))
	} else {
		h = s.Call(h)
	}
	if s.HasAttr(file, "getbuffer") {
		s.Method(h, "update", s.Method(file, "getvalue"))
		return h
	}
	if !s.HasAttr(file, "readinto") || !s.HasAttr(file, "readable") || !s.Truth(s.Method(file, "readable")) {
		return s.Raise(core.ValueError, "'%s' is not a file-like object in binary reading mode.", file)
	}
	buffer := s.Call(core.ByteArrayType.Value(), args[2])
	for s.Err == nil {
		switch count := s.Method(file, "readinto", buffer); {
		case count.IsNone():
			s.Raise(core.BlockingIOError, "I/O operation would block.")
		case !s.Truth(count):
			return h
		default:
			s.Method(h, "update", s.Slice(buffer, core.None, count))
			s.Fail(s.T.Step())
		}
	}
	return core.None
}
