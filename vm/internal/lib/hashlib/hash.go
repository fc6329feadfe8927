package hashlib

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"encoding/hex"
	"hash"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

// An algorithm is a hash function. Its states implement [hash.Cloner].
type algorithm struct {
	name  string
	start func() hash.Hash
}

var algorithms = []algorithm{
	{"md5", md5.New},
	{"sha1", sha1.New},
	{"sha224", sha256.New224},
	{"sha256", sha256.New},
	{"sha384", sha512.New384},
	{"sha512", sha512.New},
	{"sha3_224", func() hash.Hash { return sha3.New224() }},
	{"sha3_256", func() hash.Hash { return sha3.New256() }},
	{"sha3_384", func() hash.Hash { return sha3.New384() }},
	{"sha3_512", func() hash.Hash { return sha3.New512() }},
	{"shake_128", func() hash.Hash { return &shake{*sha3.NewSHAKE128()} }},
	{"shake_256", func() hash.Hash { return &shake{*sha3.NewSHAKE256()} }},
	{"blake2b", func() hash.Hash { return startBlake[uint64](blakeOptions{size: 64, fanout: 1, depth: 1}) }},
	{"blake2s", func() hash.Hash { return startBlake[uint32](blakeOptions{size: 32, fanout: 1, depth: 1}) }},
	{"sha512_224", sha512.New512_224},
	{"sha512_256", sha512.New512_256},
}

// guaranteed is how many of the algorithms every Python has.
const guaranteed = 14

// lookUp finds an algorithm by its name, or by OpenSSL's, such as "SHA-256".
func lookUp(name string) (*algorithm, error) {
	bare := func(s string) string {
		return strings.Map(func(r rune) rune {
			if strings.ContainsRune("-_/", r) {
				return -1
			}
			return r
		}, strings.ToLower(s))
	}
	i := slices.IndexFunc(algorithms, func(a algorithm) bool { return a.name == name })
	if i < 0 {
		i = slices.IndexFunc(algorithms, func(a algorithm) bool { return bare(a.name) == bare(name) })
	}
	if i < 0 {
		return nil, unsupportedError.Errorf("unsupported hash type %s", name)
	}
	return &algorithms[i], nil
}

// A shake is a hash whose digest is as long as one asks.
type shake struct{ sha3.SHAKE }

func (s *shake) Size() int           { return 0 }
func (s *shake) Sum(b []byte) []byte { return b }

func (s *shake) Clone() (hash.Cloner, error) {
	twin := *s
	return &twin, nil
}

type hashObject struct {
	core.Object
	name  string
	state hash.Hash
}

var (
	hashType    = core.Plan("_hashlib.HASH", core.Struct[hashObject], &core.ObjectType, 0)
	xofType     = core.Plan("_hashlib.HASHXOF", core.Struct[hashObject], &hashType, 0)
	blake2bType = core.Plan("_blake2.blake2b", core.Struct[hashObject], &hashType, 0)
	blake2sType = core.Plan("_blake2.blake2s", core.Struct[hashObject], &hashType, 0)

	unsupportedError = core.PlanException("_hashlib.UnsupportedDigestmodError", &core.ValueError)
)

func newHash(t *core.Thread, cls *core.Type, name string, state hash.Hash) *hashObject {
	const stateSize = 400 // that of the largest
	t.Charge(stateSize)
	h := core.New[hashObject](t, cls)
	h.name, h.state = name, state
	return h
}

// begin returns a hash object that has been given data, unless that is absent.
func begin(t *core.Thread, name string, state hash.Hash, data core.Value) (core.Value, error) {
	cls := hashType
	switch state.(type) {
	case *shake:
		cls = xofType
	case *blake[uint64]:
		cls = blake2bType
	case *blake[uint32]:
		cls = blake2sType
	}
	h := newHash(t, cls, name, state)
	if data.Absent() {
		return h.Value(), nil
	}
	return h.Value(), h.update(t, data)
}

func (h *hashObject) update(t *core.Thread, v core.Value) error {
	switch {
	case v.Str() != nil:
		return core.TypeError.Errorf("Strings must be encoded before hashing")
	case v.Type().Buffer == nil:
		return core.TypeError.Errorf("object supporting the buffer API required")
	}
	data, err := t.Buffer(v)
	if err == nil {
		_, err = h.state.Write(data)
	}
	return err
}

// digest is the digest method. args has the length after self if the hash is a shake.
func digest(t *core.Thread, args []core.Value) ([]byte, error) {
	state := core.As[hashObject](args[0]).state
	sponge, isShake := state.(*shake)
	switch {
	case !isShake || len(args) == 1:
		return state.Sum(nil), nil
	case args[1].Int() < 0:
		return nil, core.ValueError.Errorf("negative digest length")
	}
	if err := t.Reserve(args[1].Int(), 1); err != nil {
		return nil, err
	}
	twin, sum := *sponge, make([]byte, args[1].Int())
	_, err := twin.Read(sum)
	return sum, err
}

func digestMethods(parameters string) []core.Def {
	return []core.Def{
		{Sig: "digest(" + parameters + ")", Doc: "Return the digest of the data so far.", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
			sum, err := digest(t, args)
			return t.TakeBytes(sum), err
		}},
		{Sig: "hexdigest(" + parameters + ")", Doc: "Return the digest in hexadecimal.", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
			sum, err := digest(t, args)
			text, digits := t.NewASCII(hex.EncodedLen(len(sum)))
			hex.Encode(digits, sum)
			return text.Value(), err
		}},
	}
}

func copyHash(t *core.Thread, args []core.Value) (core.Value, error) {
	h := core.As[hashObject](args[0])
	twin, err := h.state.(hash.Cloner).Clone()
	if err != nil {
		return core.Value{}, core.ValueError.Errorf("%v", err)
	}
	return newHash(t, h.Type(), h.name, twin).Value(), nil
}

func defineHash() {
	unsupportedError.Complete()
	hashType.Define(&core.Spec{Methods: digestMethods("self")}, &core.Spec{
		Doc: "The state of a hash function.",
		Slots: core.Slots{Repr: func(t *core.Thread, self core.Value) (core.Value, error) {
			return t.Sprintf("<%s %s object @ %#x>", core.As[hashObject](self).name, self.TypeName(), self.ID())
		}},
		Methods: []core.Def{
			{Sig: "update(self, data, /)", Doc: "Hash more bytes.", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return core.Done(core.As[hashObject](args[0]).update(t, args[1]))
			}},
			{Sig: "copy(self)", Doc: "Return a hash object in the same state.", Fn: copyHash},
		},
		Getters: []core.Getter{
			core.Field("name", func(t *core.Thread, h *hashObject) core.Value { return t.Text(h.name) }),
			core.Field("digest_size", func(_ *core.Thread, h *hashObject) core.Value { return core.Int(h.state.Size()) }),
			core.Field("block_size", func(_ *core.Thread, h *hashObject) core.Value { return core.Int(h.state.BlockSize()) }),
		},
	})
	xofType.Define(&core.Spec{Methods: digestMethods("self, length: int")})
	blake2bType.Define(blakeSpec[uint64]("blake2b"))
	blake2sType.Define(blakeSpec[uint32]("blake2s"))
}
