//go:build !linux

package build

func swap(_, _ string) bool { return false }
