package core

// Declarations whose bodies arrive with the eval loop.

// FunctionType is the type of functions that are written in Python.
var FunctionType = Declare[Object]("function", ObjectType, 0)

// A Traceback is a traceback object.
type Traceback struct{ Object }

// A Walker finds the live objects.
type Walker struct{}

// Visit reports objects that the one being walked refers to.
func (w *Walker) Visit(...Value) {}

// Count reports memory that the object holds beside its struct.
func (w *Walker) Count(int) {}

// Track asks for v to be finalized.
func (t *Thread) Track(Value) {}

// IsInstance returns isinstance(v, classes).
func (t *Thread) IsInstance(v, classes Value) (bool, error) { return v.Is(classes.AsType()), nil }

// IsSubclass returns issubclass(cls, classes).
func (t *Thread) IsSubclass(cls, classes Value) (bool, error) {
	return cls.AsType().IsSubtype(classes.AsType()), nil
}

func (t *Thread) measure() {}

type (
	class struct {
		qualname     *Str
		shapes, room int
	}
	collector  struct{}
	attrCaches struct{}
	stack      struct{}
)

func specialMethods() *struct{ reflected [NumBinaryOps]*Str } {
	return new(struct{ reflected [NumBinaryOps]*Str })
}

func (typ *Type) addSlotWrappers(*Dict, *Slots) {}
