//go:build gc && (amd64 || arm64) && !go1.27 && !checked

package regcall

const isAvailable = true
