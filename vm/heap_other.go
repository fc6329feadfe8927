//go:build !linux

package vm

func reserveHugePages() {}
