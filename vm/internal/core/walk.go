package core

type Walker struct{}

func (w *Walker) Visit(...Value)     {}
func (w *Walker) Count(int)          {}
func (t *Thread) Track(Value)        {}
func (t *Thread) measure()           {}
func (t *Thread) Close() error       { return nil }
func (t *Thread) sizeOf(v Value) int { return v.Type().size }
func (t *Thread) pollInLoop() error  { return t.poll() }

type collector struct{}

var weakrefGetter = Getter{Name: "__weakref__", Get: func(*Thread, Value) (Value, error) { return None, nil }}
