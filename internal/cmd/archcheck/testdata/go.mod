module github.com/pyc/pyc

go 1.26
