package vm

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/importer"
	"github.com/pyc/pyc/vm/internal/lib/abc"
	"github.com/pyc/pyc/vm/internal/lib/abcmeta"
	"github.com/pyc/pyc/vm/internal/lib/array"
	"github.com/pyc/pyc/vm/internal/lib/asyncio"
	"github.com/pyc/pyc/vm/internal/lib/atexit"
	"github.com/pyc/pyc/vm/internal/lib/base64"
	"github.com/pyc/pyc/vm/internal/lib/binascii"
	"github.com/pyc/pyc/vm/internal/lib/bisect"
	"github.com/pyc/pyc/vm/internal/lib/builtins"
	"github.com/pyc/pyc/vm/internal/lib/callables"
	"github.com/pyc/pyc/vm/internal/lib/cmath"
	"github.com/pyc/pyc/vm/internal/lib/codecs"
	"github.com/pyc/pyc/vm/internal/lib/collections"
	"github.com/pyc/pyc/vm/internal/lib/collectionsabc"
	"github.com/pyc/pyc/vm/internal/lib/commands"
	"github.com/pyc/pyc/vm/internal/lib/compress"
	"github.com/pyc/pyc/vm/internal/lib/containers"
	"github.com/pyc/pyc/vm/internal/lib/contextlib"
	"github.com/pyc/pyc/vm/internal/lib/contextvars"
	"github.com/pyc/pyc/vm/internal/lib/copying"
	"github.com/pyc/pyc/vm/internal/lib/csv"
	"github.com/pyc/pyc/vm/internal/lib/ctypes"
	"github.com/pyc/pyc/vm/internal/lib/dataclasses"
	"github.com/pyc/pyc/vm/internal/lib/datetime"
	"github.com/pyc/pyc/vm/internal/lib/decimals"
	"github.com/pyc/pyc/vm/internal/lib/dis"
	"github.com/pyc/pyc/vm/internal/lib/enum"
	"github.com/pyc/pyc/vm/internal/lib/errno"
	"github.com/pyc/pyc/vm/internal/lib/etree"
	"github.com/pyc/pyc/vm/internal/lib/expat"
	"github.com/pyc/pyc/vm/internal/lib/faulthandler"
	"github.com/pyc/pyc/vm/internal/lib/fractions"
	"github.com/pyc/pyc/vm/internal/lib/functools"
	"github.com/pyc/pyc/vm/internal/lib/future"
	"github.com/pyc/pyc/vm/internal/lib/gc"
	"github.com/pyc/pyc/vm/internal/lib/hashlib"
	"github.com/pyc/pyc/vm/internal/lib/heapq"
	"github.com/pyc/pyc/vm/internal/lib/itertools"
	"github.com/pyc/pyc/vm/internal/lib/json"
	"github.com/pyc/pyc/vm/internal/lib/locale"
	"github.com/pyc/pyc/vm/internal/lib/logging"
	"github.com/pyc/pyc/vm/internal/lib/lsprof"
	"github.com/pyc/pyc/vm/internal/lib/marshal"
	"github.com/pyc/pyc/vm/internal/lib/math"
	"github.com/pyc/pyc/vm/internal/lib/opcode"
	"github.com/pyc/pyc/vm/internal/lib/operator"
	"github.com/pyc/pyc/vm/internal/lib/pickle"
	"github.com/pyc/pyc/vm/internal/lib/posix"
	"github.com/pyc/pyc/vm/internal/lib/pprint"
	"github.com/pyc/pyc/vm/internal/lib/pyast"
	"github.com/pyc/pyc/vm/internal/lib/pyio"
	"github.com/pyc/pyc/vm/internal/lib/pyos"
	"github.com/pyc/pyc/vm/internal/lib/pytime"
	"github.com/pyc/pyc/vm/internal/lib/pytokenize"
	"github.com/pyc/pyc/vm/internal/lib/random"
	"github.com/pyc/pyc/vm/internal/lib/re"
	"github.com/pyc/pyc/vm/internal/lib/signals"
	"github.com/pyc/pyc/vm/internal/lib/ssl"
	"github.com/pyc/pyc/vm/internal/lib/statistics"
	"github.com/pyc/pyc/vm/internal/lib/stringlib"
	"github.com/pyc/pyc/vm/internal/lib/structs"
	"github.com/pyc/pyc/vm/internal/lib/sys"
	"github.com/pyc/pyc/vm/internal/lib/templatelib"
	"github.com/pyc/pyc/vm/internal/lib/textwrap"
	"github.com/pyc/pyc/vm/internal/lib/thread"
	"github.com/pyc/pyc/vm/internal/lib/tower"
	"github.com/pyc/pyc/vm/internal/lib/traceback"
	"github.com/pyc/pyc/vm/internal/lib/types"
	"github.com/pyc/pyc/vm/internal/lib/typing"
	"github.com/pyc/pyc/vm/internal/lib/unicodedata"
	"github.com/pyc/pyc/vm/internal/lib/urlparse"
	"github.com/pyc/pyc/vm/internal/lib/uuid"
	"github.com/pyc/pyc/vm/internal/lib/warnings"
	"github.com/pyc/pyc/vm/internal/lib/weakrefs"
	"github.com/pyc/pyc/vm/internal/lib/zlib"
	"github.com/pyc/pyc/vm/internal/tracebacks"
	"github.com/pyc/pyc/vm/internal/types/dicts"
	"github.com/pyc/pyc/vm/internal/types/exceptions"
	"github.com/pyc/pyc/vm/internal/types/generics"
	"github.com/pyc/pyc/vm/internal/types/numbers"
	"github.com/pyc/pyc/vm/internal/types/sets"
	_ "github.com/pyc/pyc/vm/internal/types/strs" // str, bytes and bytearray
)

// library is every built-in module and service. Importing a package under
// internal/types defines its types' behaviour.
var library = &core.Library{
	Modules:         slices.Concat(modules, systemModules),
	MaxIntDigits:    numbers.MaxStrDigits,
	CompileTree:     pyast.Compile,
	Warn:            warnings.Warn,
	WarnAt:          warnings.WarnAt,
	Import:          importer.Import,
	RenamingAdvice:  importer.RenamingAdvice,
	Command:         commands.Source,
	Unraisable:      sys.Unraisable,
	Suggest:         tracebacks.Suggest,
	MatchGroup:      exceptions.MatchGroup,
	NewSet:          sets.New,
	AddToSet:        sets.AddTo,
	NewMappingProxy: dicts.NewProxy,
	NewGenericAlias: generics.NewAlias,
	Intrinsics: generics.WithIntrinsics(map[string]core.Func{
		"BUILD_INTERPOLATION":         templatelib.BuildInterpolation,
		"BUILD_TEMPLATE":              templatelib.BuildTemplate,
		"INTRINSIC_PREP_RERAISE_STAR": exceptions.PrepareReraise,
	}),
}

// modules are the built-in modules of every system.
var modules = []*core.ModuleEntry{
	{Name: "__future__", Define: future.Module},
	{Name: "_abc", Define: abcmeta.Module},
	{Name: "_ast", Define: pyast.Module},
	{Name: "_asyncio", Define: asyncio.Module},
	{Name: "_bisect", Define: bisect.Native},
	{Name: "_blake2", Define: hashlib.Blake2},
	{Name: "_bz2", Define: compress.BZ2},
	{Name: "_codecs", Define: codecs.Native},
	{Name: "_collections", Define: containers.Module},
	{Name: "_collections_abc", Define: collectionsabc.Module},
	{Name: "_contextvars", Define: contextvars.Native},
	{Name: "_csv", Define: csv.Native},
	{Name: "_ctypes", Define: ctypes.Module},
	{Name: "_datetime", Define: datetime.Native},
	{Name: "_decimal", Define: decimals.Native},
	{Name: "_elementtree", Define: etree.Module},
	{Name: "_functools", Define: callables.Module},
	{Name: "_hashlib", Define: hashlib.Native},
	{Name: "_heapq", Define: heapq.Native},
	{Name: "_imp", Define: importer.Native},
	{Name: "_io", Define: pyio.Native},
	{Name: "_json", Define: json.Accelerator},
	{Name: "_locale", Define: locale.Module},
	{Name: "_lsprof", Define: lsprof.Module},
	{Name: "_lzma", Define: compress.LZMA},
	{Name: "_md5", Define: hashlib.MD5},
	{Name: "_opcode", Define: opcode.Module},
	{Name: "_operator", Define: operator.Native},
	{Name: "_pickle", Define: pickle.Native},
	{Name: "_queue", Define: thread.Queue},
	{Name: "_random", Define: random.Native},
	{Name: "_sha1", Define: hashlib.SHA1},
	{Name: "_sha2", Define: hashlib.SHA2},
	{Name: "_sha3", Define: hashlib.SHA3},
	{Name: "_signal", Define: signals.Module},
	{Name: "_sre", Define: re.Engine},
	{Name: "_ssl", Define: ssl.Module},
	{Name: "_stat", Define: pyos.NativeStat},
	{Name: "_string", Define: stringlib.Native},
	{Name: "_struct", Define: structs.Native},
	{Name: "_symtable", Define: pyast.Symtable},
	{Name: "_sysconfig", Define: sys.Config},
	{Name: "_thread", Define: thread.Module},
	{Name: "_tokenize", Define: pytokenize.Module},
	{Name: "_typing", Define: generics.Module},
	{Name: "_uuid", Define: uuid.Native},
	{Name: "_warnings", Define: warnings.Native},
	{Name: "_weakref", Define: weakrefs.Native},
	{Name: "_weakrefset", Define: weakrefs.Set},
	{Name: "abc", Define: abc.Module},
	{Name: "array", Define: array.Module},
	{Name: "atexit", Define: atexit.Module},
	{Name: "base64", Define: base64.Module},
	{Name: "binascii", Define: binascii.Module},
	{Name: "bisect", Define: bisect.Module},
	{Name: "builtins", Define: builtins.Module},
	{Name: "cmath", Define: cmath.Module},
	{Name: "codecs", Define: codecs.Module},
	{Name: "collections", Define: collections.Module},
	{Name: "collections.abc", Define: collectionsabc.Public},
	{Name: "contextlib", Define: contextlib.Module},
	{Name: "contextvars", Define: contextvars.Module},
	{Name: "copy", Define: copying.Copy},
	{Name: "copyreg", Define: copying.Registry},
	{Name: "csv", Define: csv.Module},
	{Name: "dataclasses", Define: dataclasses.Module},
	{Name: "datetime", Define: datetime.Module},
	{Name: "decimal", Define: decimals.Module},
	{Name: "dis", Define: dis.Module},
	{Name: "enum", Define: enum.Module},
	{Name: "errno", Define: errno.Module},
	{Name: "faulthandler", Define: faulthandler.Module},
	{Name: "fractions", Define: fractions.Module},
	{Name: "functools", Define: functools.Module},
	{Name: "gc", Define: gc.Module},
	{Name: "genericpath", Define: pyos.GenericPath},
	{Name: "hashlib", Define: hashlib.Module},
	{Name: "heapq", Define: heapq.Module},
	{Name: "hmac", Define: hashlib.HMAC},
	{Name: "importlib", Define: importer.Module, StandIn: true},
	{Name: "importlib.abc", Define: importer.ABC, StandIn: true},
	{Name: "importlib.machinery", Define: importer.Machinery, StandIn: true},
	{Name: "importlib.util", Define: importer.Util, StandIn: true},
	{Name: "io", Define: pyio.Module},
	{Name: "itertools", Define: itertools.Module},
	{Name: "json", Define: json.Module},
	{Name: "json.decoder", Define: json.Decoder},
	{Name: "json.encoder", Define: json.Encoder},
	{Name: "json.scanner", Define: json.Scanner},
	{Name: "linecache", Define: traceback.LineCache, StandIn: true},
	{Name: "logging", Define: logging.Module},
	{Name: "marshal", Define: marshal.Module},
	{Name: "math", Define: math.Module},
	{Name: "ntpath", Define: pyos.WindowsPath},
	{Name: "numbers", Define: tower.Module},
	{Name: "opcode", Define: opcode.Public, StandIn: true},
	{Name: "operator", Define: operator.Module},
	{Name: "os", Define: pyos.Module},
	{Name: "pathlib", Define: pyos.Pathlib},
	{Name: "pathlib._local", Define: pyos.PathClasses},
	{Name: "pickle", Define: pickle.Module, StandIn: true},
	{Name: "posix", Define: posix.Module},
	{Name: "posixpath", Define: pyos.Path},
	{Name: "pprint", Define: pprint.Module},
	{Name: "pyexpat", Define: expat.Module},
	{Name: "random", Define: random.Module},
	{Name: "re", Define: re.Module},
	{Name: "stat", Define: pyos.Stat},
	{Name: "statistics", Define: statistics.Module},
	{Name: "string", Define: stringlib.Module},
	{Name: "string.templatelib", Define: templatelib.Module},
	{Name: "struct", Define: structs.Module},
	{Name: "sys", Define: sys.Module},
	{Name: "textwrap", Define: textwrap.Module},
	{Name: "time", Define: pytime.Module},
	{Name: "traceback", Define: traceback.Module},
	{Name: "types", Define: types.Module},
	{Name: "typing", Define: typing.Module},
	{Name: "unicodedata", Define: unicodedata.Module},
	{Name: "urllib", Define: urlparse.Package},
	{Name: "urllib.parse", Define: urlparse.Module},
	{Name: "uuid", Define: uuid.Module},
	{Name: "warnings", Define: warnings.Module},
	{Name: "weakref", Define: weakrefs.Module},
	{Name: "zlib", Define: zlib.Module},
}
