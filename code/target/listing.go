package target

import "github.com/pyc/pyc/code/op"

// Listing describes how a target turns what it compiled back into text: the
// listing of its dis module, and the annotations that it stores as strings.
type Listing struct {
	// MergesLineRanges: co_lines() joins neighbouring ranges of one line.
	MergesLineRanges bool
	// ListsLabels: dis names jump targets L1, L2, … and marks code that has no line.
	ListsLabels bool
	// ListsFlagsAfterName: dis prints "print + NULL", not "NULL + print".
	ListsFlagsAfterName bool
	// ListsTestOperators: dis spells out the arguments of IS_OP and CONTAINS_OP.
	ListsTestOperators bool
	// ListsCacheFields: dis names the fields of an unspecialized inline cache.
	ListsCacheFields bool
	// ListsKeywordNames: dis shows the constant of KW_NAMES.
	ListsKeywordNames bool
	// Warmup is what "dis --specialized" finds in the caches of code that has not run.
	Warmup Warmup
	// CacheFields lays out each inline cache that is more than one counter.
	CacheFields map[op.Op][]CacheField
	// FunctionAttributes names the bits of what a new function is given, lowest first.
	FunctionAttributes []string
	// UnparsesStarredIndexBare: a stored annotation reads a[*b, c], not a[(*b, c)].
	UnparsesStarredIndexBare bool
}

// A Warmup holds the values at which inline caches' counters start.
type Warmup struct {
	Branch, Loop, Resume, Other int
}

// A CacheField is a part of an inline cache, after its leading counter.
type CacheField struct {
	Name  string
	Units int
}

func listingOf(v minor) Listing {
	attributes := []string{"defaults", "kwdefaults", "annotations", "closure"}
	if v >= 14 {
		attributes = append(attributes, "annotate")
	}
	return Listing{
		MergesLineRanges:    v >= 12,
		ListsLabels:         v >= 13,
		ListsFlagsAfterName: v >= 13,
		ListsTestOperators:  v >= 14,
		ListsCacheFields:    v >= 12,
		ListsKeywordNames:   v >= 12,
		Warmup: latest(v, map[minor]Warmup{
			10: {},
			14: {Branch: 0x5555, Loop: 65532, Other: 17},
			15: {Branch: 0x5555, Loop: 32006, Resume: 65526, Other: 9},
		}),
		CacheFields:              cacheFields,
		FunctionAttributes:       attributes,
		UnparsesStarredIndexBare: v >= 11,
	}
}

// cacheFields holds the longest form of each cache. A target whose cache is
// shorter has the first of these fields.
var cacheFields = map[op.Op][]CacheField{
	op.BinaryOp:   {{"descr", 4}},
	op.Call:       {{"func_version", 2}},
	op.CallKw:     {{"func_version", 2}},
	op.LoadAttr:   {{"version", 2}, {"keys_version", 2}, {"descr", 4}},
	op.LoadGlobal: {{"index", 1}, {"module_keys_version", 1}, {"builtin_keys_version", 1}},
	op.StoreAttr:  {{"version", 2}, {"index", 1}},
	op.ToBool:     {{"version", 2}},
}
