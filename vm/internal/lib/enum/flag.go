package enum

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

func powerOfTwo(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

func splitBits(c *outline.Call, v core.Value) (bits []core.Value) {
	value := v
	if c.Is(v, "Enum") {
		value = c.Attr(v, "value")
	}
	n := c.Index(value).BigInt()
	if n.Sign() < 0 {
		c.Raise(core.ValueError, "%s is not a positive integer", v)
	}
	for i := 0; i < n.BitLen() && c.Going(); i++ {
		if n.Bit(i) != 0 {
			bits = append(bits, c.T.NewInt(powerOfTwo(i)))
		}
	}
	return bits
}

func binaryText(n *big.Int, width int) string {
	var digits strings.Builder
	for i := max(n.BitLen(), width, 1) - 1; i >= 0; i-- {
		digits.WriteByte('0' + byte(n.Bit(i)))
	}
	return fmt.Sprintf("0b%d %s", n.Bit(n.BitLen()), &digits)
}

func binary(c *outline.Call, args []core.Value) core.Value {
	width := 0
	if !args[1].IsNone() {
		width = c.Int(args[1])
	}
	if !c.Reserve(width, 1) {
		return core.None
	}
	return c.T.Text(binaryText(c.Index(args[0]).BigInt(), width))
}

func addToMasks(c *outline.Call, cls, value core.Value) {
	all := c.Binary(core.Or, c.Attr(cls, "_flag_mask_"), value)
	c.SetAttr(cls, "_flag_mask_", all)
	if c.Truth(c.Run("_is_single_bit", value)) {
		c.SetAttr(cls, "_singles_mask_", c.Binary(core.Or, c.Attr(cls, "_singles_mask_"), value))
	}
	c.SetAttr(cls, "_all_bits_", c.Binary(core.Sub, c.T.NewInt(powerOfTwo(c.Index(all).BigInt().BitLen())), core.Int(1)))
}

func nextFlag(c *outline.Call, args []core.Value) core.Value {
	start, count, history := args[1], args[2], args[3]
	if !c.Truth(count) {
		if start.IsNone() {
			return core.Int(1)
		}
		return start
	}
	greatest := c.Run("max", history)
	if !isInt(greatest) {
		c.Raise(core.TypeError, "invalid flag value %s", greatest)
	}
	return c.T.NewInt(powerOfTwo(c.Index(greatest).BigInt().BitLen()))
}

// composeFlag is Flag._missing_: it makes the member for a combination.
func composeFlag(c *outline.Call, args []core.Value) core.Value {
	t, cls, given := c.T, args[0], args[1]
	if !isInt(given) {
		return c.Raise(core.ValueError, "%s is not a valid %s", given, c.Text(c.Attr(cls, "__qualname__")))
	}
	n, known, all := c.Index(given).BigInt(), c.Index(c.Attr(cls, "_flag_mask_")).BigInt(), c.Index(c.Attr(cls, "_all_bits_")).BigInt()
	boundary, width := c.Attr(cls, "_boundary_"), all.BitLen()
	inRange := n.Cmp(all) <= 0 && n.Cmp(new(big.Int).Not(all)) >= 0
	if gaps := new(big.Int).Xor(all, known); !inRange || gaps.And(gaps, n).Sign() != 0 {
		switch boundary {
		case c.Global("STRICT"):
			width = max(n.BitLen(), known.BitLen())
			return c.Raise(core.ValueError, "%s invalid value %s\n    given %s\n  allowed %s",
				cls, given, binaryText(n, width), binaryText(known, width))
		case c.Global("CONFORM"):
			n = new(big.Int).And(n, known)
		case c.Global("EJECT"):
			return given
		case c.Global("KEEP"):
			width = max(width, n.BitLen())
		default:
			return c.Raise(core.ValueError, "%s unknown flag boundary %s", cls, boundary)
		}
	}
	if n.Sign() < 0 {
		n = new(big.Int).Add(n, powerOfTwo(width))
	}
	value := given
	if n.Cmp(c.Index(given).BigInt()) != 0 {
		value = t.NewInt(n)
	}
	if unknown := new(big.Int).AndNot(n, known); unknown.Sign() != 0 && boundary != c.Global("KEEP") {
		return c.Raise(core.ValueError, "%s(%s) -->  unknown values %s [%s]", nameOf(c, cls), value, t.NewInt(unknown), binaryText(unknown, 0))
	}
	data, arguments := c.Attr(cls, "_member_type_"), []core.Value{cls, value}
	if data == core.ObjectType.Value() {
		arguments = arguments[:1]
	}
	member := c.Method(data, "__new__", arguments...)
	if !c.HasAttr(member, "_value_") {
		c.SetAttr(member, "_value_", value)
	}
	c.SetAttr(member, "_name_", combinedName(c, cls, value))
	table := c.Attr(cls, "_value2member_map_")
	if member = c.Method(table, "setdefault", value, member); inRange && c.Index(given).BigInt().Sign() < 0 {
		c.SetItem(table, given, member)
	}
	return member
}

// combinedName returns "A|B" for the members that make up a value, or None if there are none.
func combinedName(c *outline.Call, cls, value core.Value) core.Value {
	singles := c.Binary(core.And, value, c.Attr(cls, "_singles_mask_"))
	parts := c.Collect(c.Method(cls, "_iter_member_", singles))
	if !c.Equal(singles, value) {
		for _, alias := range members(c, cls) {
			bits := c.Attr(alias, "_value_")
			if !slices.Contains(parts, alias) && c.Truth(bits) && c.Equal(c.Binary(core.And, bits, value), bits) {
				parts = append(parts, alias)
			}
		}
	}
	if len(parts) == 0 {
		return core.None
	}
	var names []string
	covered := core.Int(0)
	for _, part := range parts {
		names, covered = append(names, c.Text(c.Attr(part, "_name_"))), c.Binary(core.Or, covered, c.Attr(part, "_value_"))
	}
	if rest := c.Binary(core.Xor, value, covered); c.Truth(rest) {
		if c.Attr(cls, "_boundary_") == c.Global("STRICT") {
			c.Raise(core.ValueError, "%s: no members with value %s", cls, rest)
		}
		names = append(names, c.Text(c.Method(cls, "_numeric_repr_", rest)))
	}
	return c.T.Text(strings.Join(names, "|"))
}

// bitsOf returns the number that an operand stands for beside a flag, or NotImplemented.
func bitsOf(c *outline.Call, args []core.Value) core.Value {
	self, operand := args[0], args[1]
	if operand.Is(self.Type()) {
		return c.Attr(operand, "_value_")
	}
	if data := c.Attr(self, "_member_type_"); data != core.ObjectType.Value() && c.IsInstance(operand, data) {
		return operand
	}
	return core.NotImplemented
}

func combineFlags(op core.BinaryOp) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		other := bitsOf(c, args)
		if other == core.NotImplemented {
			return other
		}
		value := c.Attr(args[0], "_value_")
		for i, bits := range []core.Value{value, other} {
			if bits.IsNone() {
				c.Raise(core.TypeError, "'%s' cannot be combined with other flags with %s", c.Text(args[i]), op.String())
			}
		}
		cls, combined := args[0].Type().Value(), c.Binary(op, value, other)
		if member := c.Find(c.Attr(cls, "_value2member_map_"), combined); !member.Absent() {
			return member
		}
		return c.Call(cls, combined)
	}
}

func invertFlags(c *outline.Call, args []core.Value) core.Value {
	self, value := args[0], c.Attr(args[0], "_value_")
	if value.IsNone() {
		return c.Raise(core.TypeError, "'%s' cannot be inverted", c.Text(self))
	}
	if c.Attr(self, "_inverted_").IsNone() {
		inverse := c.Binary(core.Xor, value, core.Int(-1))
		if boundary := c.Attr(self, "_boundary_"); boundary != c.Global("EJECT") && boundary != c.Global("KEEP") {
			inverse = c.Binary(core.And, inverse, c.Attr(self, "_singles_mask_"))
		}
		c.SetAttr(self, "_inverted_", c.New(self, inverse))
	}
	return c.Attr(self, "_inverted_")
}

func hasFlags(c *outline.Call, args []core.Value) core.Value {
	self, other := args[0], args[1]
	if !other.Is(self.Type()) {
		return c.Raise(core.TypeError, "unsupported operand type(s) for 'in': '%s' and '%s'",
			other.Type().Qualname(), self.Type().Qualname())
	}
	bits := c.Attr(other, "_value_")
	return core.Bool(c.Equal(c.Binary(core.And, bits, c.Attr(self, "_value_")), bits))
}
