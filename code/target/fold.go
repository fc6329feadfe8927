package target

// Folding holds the features that change the value of a folded constant.
type Folding struct {
	FoldsInvertedBool         bool // ~True is folded; later it is left to warn when it runs
	MixedComplexArithmetic    bool // a real operand is not given an imaginary part of zero first
	ComplexRecoversInfinities bool // a product or quotient of two NaNs is retried, as in C's Annex G
	ComplexPowerDividesByExp  bool // a complex power divides by e**t rather than multiply by e**-t
	ComplexNaNIsNegative      bool // dividing by a complex NaN gives NaNs with the sign bit set
}

func foldingOf(v minor) Folding {
	return Folding{
		FoldsInvertedBool:         v < 14,
		MixedComplexArithmetic:    v >= 14,
		ComplexRecoversInfinities: v >= 14,
		ComplexPowerDividesByExp:  v < 12,
		ComplexNaNIsNegative:      v < 11,
	}
}
