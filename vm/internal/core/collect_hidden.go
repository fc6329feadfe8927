package core

// The walk cannot see what a running built-in holds in Go variables. One that has called Python
// code can hold only what was there before, so a walk that comes by itself spares all of that.

// An openCall is one that a built-in has made while it hides nothing.
type openCall struct {
	caller     *frame
	hiddenUpTo int // by the built-ins further out
}

// hiddenUpTo returns the serial of the last object that the thread's built-ins may hide.
// Of those that the innermost frame has called, the outer few are trusted to hide nothing.
func (t *Thread) hiddenUpTo(trusted int) int {
	f := t.frame
	for f.code != nil && f.flags&returnsToGo == 0 {
		f = f.back
	}
	switch {
	case t.frame == t.openCall.caller:
		return t.openCall.hiddenUpTo
	case f.code == nil && !t.IsMain() && t.nesting <= trusted:
		return 0
	case f.code == nil || t.nesting > int(f.nesting)+trusted:
		return t.serial
	case f.back == t.openCall.caller:
		return t.openCall.hiddenUpTo
	}
	return t.serial - int(uint32(t.serial)-f.serial)
}

func (t *Thread) hiddenByOthers() (serial int) {
	for _, other := range t.threads {
		if other != t {
			serial = max(serial, other.mayHide)
		}
	}
	return serial
}

// Openly is for a built-in that, like those which it calls meanwhile, holds nothing but
// arguments. Other threads can then collect while it blocks.
func (t *Thread) Openly(call func()) {
	if len(t.threads) > 1 {
		defer func(outer openCall) { t.openCall = outer }(t.openCall)
		t.openCall = openCall{t.frame, t.hiddenUpTo(1)}
	}
	call()
}

// CallOpenly is [Thread.CallDict] inside [Thread.Openly], but only if fn is written in Python.
func (t *Thread) CallOpenly(fn Value, args []Value, kwargs *Dict) (result Value, err error) {
	callee := fn
	if fn.Type() == MethodType {
		callee = cast[Method](fn.p).Func
	}
	if callee.function() == nil {
		return t.CallDict(fn, args, kwargs)
	}
	t.Openly(func() { result, err = t.CallDict(fn, args, kwargs) })
	return result, err
}
