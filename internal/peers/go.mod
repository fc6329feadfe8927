module github.com/pyc/pyc/internal/peers

go 1.26.0

replace github.com/pyc/pyc => ../..

require (
	github.com/go-python/gpython v0.2.0
	github.com/pyc/pyc v0.0.0-00010101000000-000000000000
	go.starlark.net v0.0.0-20261021141710-4f4267fb140d
)

require (
	github.com/alecthomas/participle/v2 v2.1.4 // indirect
	github.com/creack/pty v1.1.24 // indirect
	github.com/dsnet/compress v0.0.1 // indirect
	github.com/ulikunitz/xz v0.5.18 // indirect
	golang.org/x/crypto v0.62.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/term v0.49.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)
