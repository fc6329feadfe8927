package compress

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"slices"

	"github.com/ulikunitz/xz"
	"github.com/ulikunitz/xz/lzma"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

var (
	lzmaError            = core.PlanException("_lzma.LZMAError", &core.ExceptionType)
	lzmaCompressorType   = core.Plan("_lzma.LZMACompressor", core.Struct[compressor], &core.ObjectType, 0)
	lzmaDecompressorType = core.Plan("_lzma.LZMADecompressor", core.Struct[decompressor], &core.ObjectType, 0)
)

// The containers.
const (
	formatAuto = iota
	formatXZ
	formatAlone
	formatRaw
)

const (
	filterLZMA1   = 0x4000000000000001
	filterLZMA2   = 0x21
	checkUnknown  = 16
	presetDefault = 6
	presetExtreme = 1 << 31
)

var checks = []int{int(xz.None), int(xz.CRC32), int(xz.CRC64), int(xz.SHA256)}

// LZMA defines the _lzma module. It has the filters LZMA1 and LZMA2, each alone.
func LZMA() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "_lzma",
		Setup: setup.Do,
		Types: []*core.Type{lzmaError, lzmaCompressorType, lzmaDecompressorType},
		Funcs: []core.Def{
			osconv.Func("is_check_supported(check_id: int, /)", func(c *call) core.Value { return core.Bool(slices.Contains(checks, c.N(0))) }),
			osconv.Func("_encode_filter_properties(filter, /)", func(c *call) core.Value { return c.T.CopyBytes(filterOf(c, c.Args[0]).header()[:5]) }),
			osconv.Func("_decode_filter_properties(filter_id: int, encoded_props, /)", decodeProperties),
		},
		Init: func(t *core.Thread, m *core.Module) error {
			if err := refuseUnderLimit(t); err != nil {
				return err
			}
			osconv.SetInts(t, m, map[string]int{
				"FORMAT_AUTO": formatAuto, "FORMAT_XZ": formatXZ, "FORMAT_ALONE": formatAlone, "FORMAT_RAW": formatRaw,
				"CHECK_NONE": checks[0], "CHECK_CRC32": checks[1], "CHECK_CRC64": checks[2], "CHECK_SHA256": checks[3],
				"CHECK_ID_MAX": checkUnknown - 1, "CHECK_UNKNOWN": checkUnknown, "PRESET_DEFAULT": presetDefault, "PRESET_EXTREME": presetExtreme,
				"FILTER_LZMA1": filterLZMA1, "FILTER_LZMA2": filterLZMA2, "FILTER_DELTA": 3, "FILTER_X86": 4, "FILTER_POWERPC": 5,
				"FILTER_IA64": 6, "FILTER_ARM": 7, "FILTER_ARMTHUMB": 8, "FILTER_SPARC": 9, "MODE_FAST": 1, "MODE_NORMAL": 2,
				"MF_HC3": 0x03, "MF_HC4": 0x04, "MF_BT2": 0x12, "MF_BT3": 0x13, "MF_BT4": 0x14,
			})
			return nil
		},
	}
}

// refuseUnderLimit is needed because a stream chooses the size of its own dictionary, which the library allocates unseen.
func refuseUnderLimit(t *core.Thread) error {
	if t.Limits.Memory > 0 {
		return core.ImportError.Errorf("lzma is not available under a memory limit")
	}
	return nil
}

// A filter is the settings of LZMA1 or LZMA2.
type filter struct {
	id int
	lzma.Properties
	dictionary int
}

func presetFilter(c *call, id int, preset core.Value) filter {
	dictionaryBits, level := [...]int{18, 20, 21, 22, 22, 23, 23, 24, 25, 26}, presetDefault
	if preset.Given() {
		level = c.Int(preset) &^ presetExtreme
	}
	if level < 0 || level >= len(dictionaryBits) {
		level = 0
		c.Raise(lzmaError, "Invalid or unsupported options")
	}
	return filter{id, lzma.Properties{LC: 3, PB: 2}, 1 << dictionaryBits[level]}
}

func filterOf(c *call, spec core.Value) filter {
	if spec.Dict() == nil {
		c.Raise(core.TypeError, "Filter specifier must be a dict or dict-like object")
		return filter{}
	}
	get := func(name string) core.Value { return spec.Dict().GetStr(c.T.Intern(name)) }
	if get("id").Absent() {
		c.Raise(core.ValueError, `Filter specifier must have an "id" entry`)
		return filter{}
	}
	f := presetFilter(c, c.Int(get("id")), get("preset"))
	if f.id != filterLZMA1 && f.id != filterLZMA2 {
		c.Raise(core.ValueError, "Invalid filter ID: %d; pyc has only LZMA1 and LZMA2", f.id)
	}
	settings := map[string]*int{"dict_size": &f.dictionary, "lc": &f.LC, "lp": &f.LP, "pb": &f.PB}
	c.ForEach(spec, func(key core.Value) {
		if name := c.Text(key); settings[name] != nil {
			*settings[name] = c.Int(get(name))
		} else if !slices.Contains([]string{"id", "preset", "mode", "nice_len", "mf", "depth"}, name) {
			c.Raise(core.ValueError, "Invalid filter specifier for LZMA filter")
		}
	})
	return f
}

func onlyFilter(c *call, chain core.Value) filter {
	if c.Len(chain) != 1 || !chain.IsSequence() {
		c.Raise(lzmaError, "Invalid or unsupported options: pyc has only chains of one filter")
	}
	return filterOf(c, c.Item(chain, core.Int(0)))
}

// header returns the start of a stream of the format ALONE, whose size is not known.
func (f filter) header() []byte {
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint32([]byte{f.Code()}, uint32(f.dictionary)), math.MaxUint64)
}

func decodeProperties(c *call) core.Value {
	data := c.Bytes(1)
	if c.N(0) != filterLZMA1 || len(data) != 5 {
		return c.Raise(lzmaError, "Invalid or unsupported options")
	}
	p, err := lzma.PropertiesForCode(data[0])
	spec := c.T.NewDict()
	for i, value := range []int{filterLZMA1, p.LC, p.LP, p.PB, int(binary.LittleEndian.Uint32(data[1:]))} {
		spec.SetStr(c.T.Intern([]string{"id", "lc", "lp", "pb", "dict_size"}[i]), core.Int(value))
	}
	return c.Check(spec.Value(), lzmaFailure(err))
}

func lzmaFailure(err error) error {
	if err == nil {
		return nil
	}
	return lzmaError.Errorf("Corrupt input data, or unsupported options: %v", err)
}

func newLZMACompressor(c *call) core.Value {
	c.Fail(refuseUnderLimit(c.T))
	container, check, preset, chain := c.N(1), c.N(2), c.Args[3], c.Args[4]
	f := presetFilter(c, filterLZMA2, preset)
	if container == formatAlone {
		f.id = filterLZMA1
	}
	switch {
	case container < formatXZ || container > formatRaw:
		c.Raise(core.ValueError, "Invalid container format: %d", container)
	case container != formatXZ && check > 0:
		c.Raise(lzmaError, "Integrity checks are only supported by FORMAT_XZ")
	case preset.Given() && chain.Given():
		c.Raise(core.ValueError, "Cannot specify both preset and filter chain")
	case chain.Given():
		f = onlyFilter(c, chain)
	case container == formatRaw:
		c.Raise(core.ValueError, "Must specify filters for FORMAT_RAW")
	}
	if c.Err != nil {
		return core.None
	}
	z := core.New[compressor](c.T, lzmaCompressorType)
	var err error
	switch {
	case container == formatXZ:
		z.writer, err = xz.WriterConfig{Properties: &f.Properties, DictCap: f.dictionary, CheckSum: byte(max(check, 0)), NoCheckSum: check == 0}.NewWriter(&z.output)
	case container == formatRaw && f.id == filterLZMA2:
		z.writer, err = lzma.Writer2Config{Properties: &f.Properties, DictCap: f.dictionary}.NewWriter2(&z.output)
	case container == formatRaw:
		z.skip = lzma.HeaderLen
		fallthrough
	default:
		z.writer, err = lzma.WriterConfig{Properties: &f.Properties, DictCap: f.dictionary, EOSMarker: true}.NewWriter(&z.output)
	}
	return c.Check(z.Value(), lzmaFailure(err))
}

// endsXZ looks for the footer: the checksum of six bytes, those bytes, and "YZ".
func endsXZ(read []byte) bool {
	const size = 12
	if len(read) < size || string(read[len(read)-2:]) != "YZ" {
		return false
	}
	footer := read[len(read)-size:]
	return binary.LittleEndian.Uint32(footer) == crc32.ChecksumIEEE(footer[4:10])
}

var errFormat = errors.New("the input is not of the format")

// openContainer reads a stream that has a header.
func openContainer(source *pump, container int) (io.Reader, error) {
	const xzFirstByte = 0xFD // which is no valid start of the other format
	first, err := source.peek()
	isXZ := container == formatXZ || container == formatAuto && first == xzFirstByte
	header := source.header[:lzma.HeaderLen]
	if isXZ {
		header, source.isEnd = source.header[:xz.HeaderLen], endsXZ
	}
	if err == nil {
		_, err = io.ReadFull(source, header)
	}
	switch whole := io.MultiReader(bytes.NewReader(header), source); {
	case err != nil:
		return nil, err
	case isXZ && xz.ValidHeader(header):
		return xz.ReaderConfig{SingleStream: true}.NewReader(whole)
	case !isXZ && lzma.ValidHeader(header):
		return lzma.NewReader(whole)
	}
	return nil, errFormat
}

func newLZMADecompressor(c *call) core.Value {
	c.Fail(refuseUnderLimit(c.T))
	container, memory, chain := c.N(1), c.Args[2], c.Args[3]
	open := func(source *pump) (io.Reader, error) { return openContainer(source, container) }
	switch {
	case container < formatAuto || container > formatRaw:
		c.Raise(core.ValueError, "Invalid container format: %d", container)
	case memory.Given() && container == formatRaw:
		c.Raise(core.ValueError, "Cannot specify memory limit with FORMAT_RAW")
	case memory.Given():
		c.Int(memory)
		c.Raise(lzmaError, "Invalid or unsupported options: pyc cannot keep to a memlimit")
	case chain.Given() && container != formatRaw:
		c.Raise(core.ValueError, "Cannot specify filters except with FORMAT_RAW")
	case chain.Given():
		open = onlyFilter(c, chain).openRaw
	case container == formatRaw:
		c.Raise(core.ValueError, "Must specify filters for FORMAT_RAW")
	}
	return newDecompressor(c, format{open: open, failure: func(err error) error {
		if errors.Is(err, errFormat) {
			return lzmaError.Errorf("Input format not supported by decoder")
		}
		return lzmaFailure(err)
	}})
}

func (f filter) openRaw(source *pump) (io.Reader, error) {
	if f.id == filterLZMA2 {
		return lzma.Reader2Config{DictCap: f.dictionary}.NewReader2(source)
	}
	return lzma.NewReader(io.MultiReader(bytes.NewReader(f.header()), source))
}

// check returns the kind of checksum that the stream has.
func (d *decompressor) check() core.Value {
	switch {
	case xz.ValidHeader(d.header[:xz.HeaderLen]):
		return core.Int(int(d.header[7]))
	case d.resume == nil:
		return core.Int(checkUnknown)
	}
	return core.Int(int(xz.None))
}

func defineLzma() {
	lzmaCompressorType.Define(compressorSpec(osconv.Func("__new__(cls, format: int = 1, check: int = -1, preset=None, filters=None)", newLZMACompressor)))
	lzmaDecompressorType.Define(decompressorSpec(osconv.Func("__new__(cls, format: int = 0, memlimit=None, filters=None)", newLZMADecompressor)),
		&core.Spec{Getters: []core.Getter{core.Member("check", (*decompressor).check)}})
}
