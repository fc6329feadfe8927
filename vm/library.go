package vm

import (
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/importer"
	"github.com/pyc/pyc/vm/internal/lib/abc"
	"github.com/pyc/pyc/vm/internal/lib/abcmeta"
	"github.com/pyc/pyc/vm/internal/lib/array"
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
	Modules: []*core.ModuleDef{
		abc.Module,
		abcmeta.Module,
		array.Module,
		atexit.Module,
		base64.Module,
		binascii.Module,
		bisect.Module,
		bisect.Native,
		builtins.Module,
		callables.Module,
		cmath.Module,
		codecs.Module,
		codecs.Native,
		collections.Module,
		collectionsabc.Module,
		collectionsabc.Public,
		compress.BZ2,
		compress.LZMA,
		containers.Module,
		contextlib.Module,
		contextvars.Module,
		contextvars.Native,
		copying.Copy,
		copying.Registry,
		csv.Module,
		csv.Native,
		ctypes.Module,
		dataclasses.Module,
		datetime.Module,
		datetime.Native,
		decimals.Module,
		decimals.Native,
		dis.Module,
		enum.Module,
		errno.Module,
		expat.Module,
		faulthandler.Module,
		fractions.Module,
		functools.Module,
		future.Module,
		gc.Module,
		generics.Module,
		hashlib.Blake2,
		hashlib.HMAC,
		hashlib.MD5,
		hashlib.Module,
		hashlib.Native,
		hashlib.SHA1,
		hashlib.SHA2,
		hashlib.SHA3,
		heapq.Module,
		heapq.Native,
		importer.ABC,
		importer.Machinery,
		importer.Module,
		importer.Native,
		importer.Util,
		itertools.Module,
		json.Accelerator,
		json.Decoder,
		json.Encoder,
		json.Module,
		json.Scanner,
		locale.Module,
		logging.Module,
		lsprof.Module,
		marshal.Module,
		math.Module,
		opcode.Module,
		opcode.Public,
		operator.Module,
		operator.Native,
		pickle.Module,
		pickle.Native,
		posix.Module,
		pprint.Module,
		pyast.Module,
		pyast.Symtable,
		pyio.Module,
		pyio.Native,
		pyos.GenericPath,
		pyos.Module,
		pyos.NativeStat,
		pyos.Path,
		pyos.PathClasses,
		pyos.Pathlib,
		pyos.Stat,
		pyos.WindowsPath,
		pytime.Module,
		pytokenize.Module,
		random.Module,
		random.Native,
		re.Engine,
		re.Module,
		signals.Module,
		ssl.Module,
		statistics.Module,
		stringlib.Module,
		stringlib.Native,
		structs.Module,
		structs.Native,
		sys.Config,
		sys.Module,
		templatelib.Module,
		textwrap.Module,
		thread.Module,
		thread.Queue,
		tower.Module,
		traceback.LineCache,
		traceback.Module,
		types.Module,
		typing.Module,
		unicodedata.Module,
		urlparse.Module,
		urlparse.Package,
		uuid.Module,
		uuid.Native,
		warnings.Module,
		warnings.Native,
		weakrefs.Module,
		weakrefs.Native,
		weakrefs.Set,
		zlib.Module,
	},
	MaxIntDigits:    numbers.MaxStrDigits,
	CompileTree:     pyast.Compile,
	Warn:            warnings.Warn,
	WarnAt:          warnings.WarnAt,
	Import:          importer.Import,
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
