//go:build !linux

package vm

type hugePages struct{}

func (*hugePages) reserve() {}

func (*hugePages) keepAhead(uint64) {}
