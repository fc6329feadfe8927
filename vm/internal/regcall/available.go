//go:build gc && (amd64 || arm64) && !checked

package regcall

const isAvailable = true
