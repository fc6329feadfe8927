package core

// coroutineOrigin returns cr_origin for a coroutine that the running frame is about to become.
func (t *Thread) coroutineOrigin() *Tuple {
	var calls []Value
	for f := t.frame.back; f.code != nil && len(calls) < t.OriginDepth; f = f.back {
		line := f.code.lineAt(int(f.origin().Offset))
		calls = append(calls, t.NewTuple(t.Text(f.code.Source.Filename), intOrNone(line), f.code.name.Value()))
	}
	return t.TakeTuple(calls).Tuple()
}

// warnWithOrigin has the warnings module say where a coroutine that was never awaited came from.
func (t *Thread) warnWithOrigin(g *Generator) error {
	s := t.Script()
	s.Call(s.Import("warnings", "_warn_unawaited_coroutine"), g.Value())
	return s.Err
}
