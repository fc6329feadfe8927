package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/analysis"
)

var versionsAnalyzer = &analysis.Analyzer{
	Name: "versions",
	Doc:  "check that only code/target tells Python versions apart",
	Run:  checkVersions,
}

const targetPackage = module + "/code/target"

var (
	versionLiteral = regexp.MustCompile(`^.(3\.1\d(\.\d+)?|cpython-31\d).$`)
	// identityFields say which version a target is, and not what it does.
	identityFields = []string{"Name", "Release", "Magic"}
)

func checkVersions(pass *analysis.Pass) (any, error) {
	if pass.Pkg.Path() == targetPackage {
		return nil, nil
	}
	tested := func(operands ...ast.Expr) {
		for _, operand := range operands {
			if isIdentity(pass, operand) {
				pass.Reportf(operand.Pos(), "ask the target for a named feature, not for its %s", types.ExprString(operand))
			}
		}
	}
	for _, file := range productFiles(pass) {
		for node := range ast.Preorder(file) {
			switch n := node.(type) {
			case *ast.BasicLit:
				if n.Kind == token.STRING && versionLiteral.MatchString(n.Value) {
					pass.Reportf(n.Pos(), "the version %s belongs in code/target", n.Value)
				}
			case *ast.BinaryExpr:
				if n.Op.Precedence() == token.EQL.Precedence() {
					tested(n.X, n.Y)
				}
			case *ast.SwitchStmt:
				tested(n.Tag)
			}
		}
	}
	return nil, nil
}

func isIdentity(pass *analysis.Pass, e ast.Expr) bool {
	selector, ok := ast.Unparen(e).(*ast.SelectorExpr)
	if !ok || !slices.Contains(identityFields, selector.Sel.Name) {
		return false
	}
	field := pass.TypesInfo.Uses[selector.Sel]
	if field == nil || field.Pkg() == nil || field.Pkg().Path() != targetPackage {
		return false
	}
	own, _, _ := types.LookupFieldOrMethod(field.Pkg().Scope().Lookup("Target").Type(), true, field.Pkg(), field.Name())
	return own == field
}
