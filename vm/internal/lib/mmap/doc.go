// Package mmap is the mmap module, on Unix.
package mmap
