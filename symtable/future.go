package symtable

import (
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

// Future is what the future statements at the top of a file ask for.
type Future struct {
	Flags code.Flags
	// Last is the last of those statements, or NoSpan.
	Last source.Span
}

// Annotations reports whether annotations are kept as strings.
func (f Future) Annotations() bool { return f.Flags&code.FutureAnnotations != 0 }

// futureFeatures has no flag for a feature that is always on.
var futureFeatures = map[string]code.Flags{
	"nested_scopes": 0, "generators": 0, "division": 0, "absolute_import": 0, "with_statement": 0,
	"print_function": 0, "unicode_literals": 0, "generator_stop": 0,
	"barry_as_FLUFL": code.FutureBarry, "annotations": code.FutureAnnotations,
}

// FindFuture reads the future statements of a tree, and nothing more of it.
func FindFuture(root ast.Mod, t *target.Target) (_ Future, err error) {
	defer source.Catch(&err)
	return findFuture(root, t), nil
}

// IsFutureImport reports whether s is "from __future__ import …".
func IsFutureImport(s *ast.ImportFrom, t *target.Target) bool {
	return s.Module != nil && s.Module.Text == "__future__" && (s.Level == 0 || !t.FutureImportIsAbsolute)
}

// Docstring returns the constant that documents body, or nil.
func Docstring(body []ast.Stmt) *ast.Constant {
	if len(body) > 0 {
		if first, ok := body[0].(*ast.ExprStmt); ok {
			if constant, ok := first.Value.(*ast.Constant); ok {
				if _, isText := constant.Value.(code.Str); isText {
					return constant
				}
			}
		}
	}
	return nil
}

func findFuture(root ast.Mod, t *target.Target) Future {
	var body []ast.Stmt
	switch root := root.(type) {
	case *ast.Module:
		body = root.Body
	case *ast.Interactive:
		body = root.Body
	}
	if Docstring(body) != nil {
		body = body[1:]
	}
	future := Future{Last: source.NoSpan}
	for i, s := range body {
		s, ok := s.(*ast.ImportFrom)
		if !ok || !IsFutureImport(s, t) {
			checkRestOfLine(body[i:], t)
			break
		}
		for _, feature := range s.Names {
			flags, known := futureFeatures[feature.Name.Text]
			if !known {
				refuseFeature(s, feature, t)
			}
			future.Flags |= flags
		}
		future.Last = s.Span
	}
	return future
}

// checkRestOfLine refuses a future statement on the line where other code
// starts, on a target that reports that case with a column of its own.
func checkRestOfLine(body []ast.Stmt, t *target.Target) {
	for _, s := range body {
		if t.BlamesFutureFeature || s.Pos().Line != body[0].Pos().Line {
			return
		}
		if s, ok := s.(*ast.ImportFrom); ok && IsFutureImport(s, t) {
			source.Failf(source.Span{Line: s.Line, Col: s.Col - 1, EndLine: s.Line, EndCol: -1}, lateFutureMessage)
		}
	}
}

const lateFutureMessage = "from __future__ imports must occur at the beginning of the file"

func refuseFeature(s *ast.ImportFrom, feature *ast.Alias, t *target.Target) {
	at := source.Span{Line: s.Line, Col: s.Col, EndLine: s.Line, EndCol: -1}
	if t.BlamesFutureFeature {
		at = feature.Span
	}
	if feature.Name.Text == "braces" {
		source.Failf(at, "not a chance")
	}
	source.Failf(at, "future feature %.100s is not defined", feature.Name.Text)
}
