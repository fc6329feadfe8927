package marshal_test

import (
	"bytes"
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/marshal"
	"github.com/pyc/pyc/code/target"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// recorded returns the file that CPython wrote for testdata/sample.py.
func recorded(t *target.Target) []byte {
	return must(os.ReadFile("testdata/sample." + t.CacheTag() + ".bin"))
}

func read(t testing.TB, data []byte) (marshal.Header, *code.Code) {
	t.Helper()
	header, c, err := marshal.ReadFile(data)
	if err != nil {
		t.Fatal(err)
	}
	return header, c
}

func TestWriterMatchesCPython(t *testing.T) {
	var w marshal.Writer
	src := must(os.ReadFile("testdata/sample.py"))
	for _, tg := range target.All() {
		want := recorded(tg)
		header, c := read(t, want)
		if header != (marshal.Header{Target: tg, Invalidation: marshal.CheckedHash, Hash: marshal.SourceHash(tg, src)}) {
			t.Errorf("%s: header %+v", tg, header)
		}
		if tg.SortsSets && !bytes.Equal(must(w.AppendFile(nil, header, c)), want) {
			t.Errorf("%s: CPython departs from the rules: %v", tg, must(marshal.Departures(want)))
		}
		if name, ok := new(marshal.Skimmer).Filename(want); !ok || string(name) != c.Filename {
			t.Errorf("%s: skimmed the filename %q", tg, name)
		}
		replaying := marshal.Writer{Departures: must(marshal.Departures(want))}
		if !bytes.Equal(must(replaying.AppendFile(nil, header, c)), want) {
			t.Errorf("%s: the departures do not reproduce the file", tg)
		}
		root, n, err := marshal.Decode(tg, want[marshal.HeaderSize:])
		if err != nil || n != len(want)-marshal.HeaderSize || !bytes.Equal(must(marshal.Encode(nil, root)), want[marshal.HeaderSize:]) {
			t.Errorf("%s: Encode is not the inverse of Decode: %v", tg, err)
		}
	}
}

func TestStrayDeparturesChangeNoValue(t *testing.T) {
	header, want := read(t, recorded(target.Default()))
	for at := range 150 {
		w := marshal.Writer{Departures: []marshal.Departure{
			{At: at, Form: marshal.Reference, Same: at / 2}, {At: at + 1, Form: marshal.Copy}, {At: at + 2, Form: marshal.Unflagged},
		}}
		if _, got := read(t, must(w.AppendFile(nil, header, want))); !reflect.DeepEqual(got, want) {
			t.Fatalf("departures at %d changed the code", at)
		}
	}
}

func TestDecodeFromReadsNoFurther(t *testing.T) {
	stream := recorded(target.Default())[marshal.HeaderSize:]
	r := bytes.NewReader(slices.Concat(stream, []byte("rest")))
	if root, err := marshal.DecodeFrom(target.Default(), r); err != nil || r.Len() != len("rest") || !bytes.Equal(must(marshal.Encode(nil, root)), stream) {
		t.Errorf("%d bytes are left: %v", r.Len(), err)
	}
}

func TestOrigins(t *testing.T) {
	inner := &code.Code{Target: target.Default(), Consts: []code.Const{code.Str("%"), code.Str("naïve")}}
	outer := &code.Code{Target: target.Default(), Consts: append(slices.Clone(inner.Consts), inner)}
	origins := map[string]code.Origin{"%": code.FromFormat, "naïve": code.FromIdentifier}
	interned := func() [2]bool {
		consts := must(new(marshal.Writer).Graph(outer)).Items[1].Items
		if !slices.Equal(consts[:2], consts[2].Items[1].Items) {
			t.Error("equal constants are not shared")
		}
		return [2]bool{consts[0].Interned, consts[1].Interned}
	}
	if inner.Origins = origins; interned() != [2]bool{true, false} {
		t.Error("a literal that comes first must decide")
	}
	if outer.Origins = origins; interned() != [2]bool{false, true} {
		t.Error("an origin that comes first must decide")
	}
}

func TestBadInput(t *testing.T) {
	header := string(marshal.Header{Target: target.Default()}.Append(nil))
	for data, want := range map[string]string{
		"print(1)\n":                                  "bad magic number",
		"\x61\x0d\r\n" + header[4:]:                   "Python 3.9 ",
		"\x03\xf3\r\n" + header[4:]:                   "Python 2.7 ",
		"\xf2\x0d\r\n" + header[4:]:                   "pre-release of Python 3.13",
		"\x75\x0e\r\n" + header[4:]:                   "Python 3.16 ",
		header[:9]:                                    "inside its header",
		header[:4] + "\x04" + header[5:]:              "invalid flags",
		header + "N":                                  "no code object",
		header + "?":                                  "unknown type code",
		header + "r\x00\x00\x00\x00":                  "invalid reference",
		header + "(\xff\xff\xff\x7f":                  "EOF",
		header + "s\xff\xff\xff\xff":                  "size out of range",
		header + "u\x01\x00\x00\x00\xff":              "not UTF-8",
		header + "l\x01\x00\x00\x00\x00\x00":          "unnormalized",
		header + strings.Repeat(")\x01", 3000):        "recursion limit",
		header + "c" + string(make([]byte, 20)) + "N": "co_code has the wrong type",
	} {
		if _, _, err := marshal.ReadFile([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", data, err, want)
		}
	}
	whole := recorded(target.Default())
	for n := range whole {
		_, skimmed := new(marshal.Skimmer).Filename(whole[:n])
		if _, _, err := marshal.ReadFile(whole[:n]); err == nil || skimmed {
			t.Fatalf("accepted a file cut to %d bytes", n)
		}
	}
}

func TestLimits(t *testing.T) {
	root := must(new(marshal.Writer).Graph(&code.Code{Target: target.Default()}))
	for range 40 {
		root.Items[1] = &marshal.Object{Kind: marshal.Tuple, Flagged: true, Items: []*marshal.Object{root.Items[1], root.Items[1]}}
	}
	if _, _, err := marshal.Decode(target.Default(), must(marshal.Encode(nil, root))); err == nil {
		t.Error("accepted 2**40 constants")
	}
	deep := code.Tuple{}
	for range marshal.MaxDepth {
		deep = code.Tuple{deep}
	}
	if _, err := new(marshal.Writer).Append(nil, &code.Code{Target: target.Default(), Consts: deep}); !errors.Is(err, marshal.ErrTooDeep) {
		t.Errorf("deep tuple: %v", err)
	}
}

func FuzzReadFile(f *testing.F) {
	for _, tg := range target.All() {
		f.Add(recorded(tg))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		new(marshal.Skimmer).Filename(data)
		if header, c, err := marshal.ReadFile(data); err == nil {
			read(t, must(new(marshal.Writer).AppendFile(nil, header, c)))
			_, _ = marshal.Departures(data) // It may refuse, but must not panic.
		}
	})
}

func BenchmarkWriter(b *testing.B) {
	data := recorded(target.Default())
	header, c := read(b, data)
	var w marshal.Writer
	b.ReportAllocs()
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		data = must(w.AppendFile(data[:0], header, c))
	}
}
