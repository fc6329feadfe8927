// Package view prints what each stage makes of a program, as text for people
// and as JSON.
package view
