package main

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"
)

func TestImports(t *testing.T) {
	analysistest.Run(t, analysistest.TestData(), importsAnalyzer, module+"/symtable")
}

func TestVersions(t *testing.T) {
	analysistest.Run(t, analysistest.TestData(), versionsAnalyzer, module+"/parser", targetPackage)
}
