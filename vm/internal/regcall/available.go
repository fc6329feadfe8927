//go:build gc && (amd64 || arm64) && !go1.28 && !checked

package regcall

const isAvailable = true
