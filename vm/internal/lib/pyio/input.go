package pyio

import (
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

// Input is the built-in input.
func Input() core.Def {
	return core.Def{
		Sig: "input(prompt='', /)",
		Doc: "Write the prompt, and read a line from standard input without its line break.",
		Fn:  core.Scripted(input),
	}
}

func input(s *core.Script, args []core.Value) core.Value {
	var streams [len(streamNames)]core.Value
	for fd, name := range streamNames {
		if streams[fd] = s.T.Sys.GetStr(s.T.Intern(name)); !streams[fd].Given() {
			return s.Raise(core.RuntimeError, "input(): lost sys.%s", name)
		}
	}
	if prompt := s.Text(args[0]); prompt != "" {
		s.Method(streams[1], "write", s.T.Text(prompt))
	}
	for _, output := range []core.Value{streams[2], streams[1]} {
		if s.Err == nil {
			s.Method(output, "flush")
			s.Catch(core.ExceptionType)
		}
	}
	line := s.Method(streams[0], "readline")
	switch {
	case line.Str() == nil:
		return s.Raise(core.TypeError, "object.readline() returned non-string")
	case line.Str().Len() == 0:
		return s.Raise(core.EOFError, "EOF when reading a line")
	}
	return s.T.Text(strings.TrimSuffix(line.Str().String(), "\n"))
}
