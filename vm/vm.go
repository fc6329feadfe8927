// Package vm runs Python bytecode.
package vm
