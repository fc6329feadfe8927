// Package view shows what each stage makes of a program, as text for people and
// as JSON: tokens, the syntax tree, scopes, the optimizer's passes, bytecode and
// its flow graph. Each view is first a plain value, which is also its JSON, and
// which the explorer page shares.
package view
