//go:build !linux || !(amd64 || arm64)

package warmup

func mapHeap() {}
