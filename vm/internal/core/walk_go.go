package core

// A built-in object needs no code to be walked: the walk follows its Go fields.

import (
	"reflect"
	"strings"
	"sync"
)

// A goKind says how the walk treats a Go type.
type goKind uint8

const (
	goOpaque goKind = iota // it holds nothing that the walk should follow
	goValue
	goObject // a struct that starts with a header
	goPlain
)

const modulePath = "github.com/pyc/pyc/"

func kindOf(typ reflect.Type) goKind {
	switch typ {
	case reflect.TypeFor[Value]():
		return goValue
	case reflect.TypeFor[Object]():
		return goObject
	case reflect.TypeFor[Thread](), reflect.TypeFor[Interp](), reflect.TypeFor[frame](), reflect.TypeFor[shape](),
		reflect.TypeFor[frameRoom](), reflect.TypeFor[Getter](), reflect.TypeFor[ModuleDef](), reflect.TypeFor[ModuleEntry]():
		return goOpaque
	}
	switch typ.Kind() {
	case reflect.Struct:
		if typ.NumField() > 0 && typ.Field(0).Type.Kind() == reflect.Struct && kindOf(typ.Field(0).Type) == goObject {
			return goObject
		}
		// Of other packages' structs, only those that hold a program's data count.
		ours, path := modulePath+"vm/internal/", typ.PkgPath()
		if path == "" || path == "math/big" || path == "bytes" || path == "strings" || path == modulePath+"internal/inflate" ||
			strings.HasPrefix(path, ours) && path != ours+"host" {
			return goPlain
		}
	case reflect.Array:
		if kindOf(typ.Elem()) != goOpaque {
			return goPlain
		}
	case reflect.Pointer:
		// What another's pointer leads to, such as the state of a hash, is counted.
		if !strings.HasPrefix(typ.Elem().PkgPath(), modulePath) || kindOf(typ.Elem()) != goOpaque {
			return goPlain
		}
	case reflect.Slice, reflect.Map, reflect.Interface, reflect.String:
		return goPlain
	default:
	}
	return goOpaque
}

// A walkPlan is what the walk needs to know of a Go type.
type walkPlan struct {
	kind      goKind
	size      int
	key, elem *walkPlan
	fields    []fieldPlan // those that can lead somewhere
}

type fieldPlan struct {
	index int
	plan  *walkPlan
}

type goStruct struct {
	value reflect.Value
	plan  *walkPlan
}

var walkPlans sync.Map // by reflect.Type

func planOf(typ reflect.Type) *walkPlan {
	if plan, ok := walkPlans.Load(typ); ok {
		return plan.(*walkPlan) //nolint:forcetypeassert // nothing else is stored
	}
	made := map[reflect.Type]*walkPlan{}
	plan := makePlan(typ, made)
	for typ, plan := range made { // only now are they whole, since a type can lead to itself
		walkPlans.Store(typ, plan)
	}
	return plan
}

func makePlan(typ reflect.Type, made map[reflect.Type]*walkPlan) *walkPlan {
	if _, ok := walkPlans.Load(typ); ok {
		return planOf(typ)
	}
	if plan := made[typ]; plan != nil {
		return plan
	}
	plan := &walkPlan{kind: kindOf(typ), size: int(typ.Size())}
	if made[typ] = plan; plan.kind == goOpaque || plan.kind == goValue {
		return plan
	}
	switch typ.Kind() {
	case reflect.Struct:
		for i := range typ.NumField() {
			if field := typ.Field(i).Type; field != reflect.TypeFor[Object]() && kindOf(field) != goOpaque {
				plan.fields = append(plan.fields, fieldPlan{i, makePlan(field, made)})
			}
		}
	case reflect.Map:
		plan.key = makePlan(typ.Key(), made)
		fallthrough
	case reflect.Pointer, reflect.Slice, reflect.Array:
		plan.elem = makePlan(typ.Elem(), made)
	default:
	}
	return plan
}

// reflect walks a Go value by its type.
func (w *Walker) reflect(v reflect.Value) { w.follow(v, planOf(v.Type())) }

func (w *Walker) follow(v reflect.Value, plan *walkPlan) {
	switch plan.kind {
	case goOpaque:
		return
	case goValue:
		if v.Field(1).Uint() == 0 {
			w.visit(objectAt(v.Field(0)))
		}
		return
	case goObject, goPlain:
	}
	switch v.Kind() {
	case reflect.String:
		w.Count(v.Len())
	case reflect.Struct:
		for _, field := range plan.fields {
			w.follow(v.Field(field.index), field.plan)
		}
	case reflect.Interface:
		if !v.IsNil() {
			w.reflect(v.Elem())
		}
	case reflect.Pointer:
		w.followPointer(v, plan.elem)
	case reflect.Map:
		w.Count(2 * v.Len() * (plan.key.size + plan.elem.size))
		for entry := v.MapRange(); entry.Next(); {
			w.follow(entry.Key(), plan.key)
			w.follow(entry.Value(), plan.elem)
		}
	case reflect.Slice:
		w.Count(v.Cap() * plan.elem.size)
		fallthrough
	default:
		if plan.elem.kind != goOpaque {
			for i := range v.Len() {
				w.follow(v.Index(i), plan.elem)
			}
		}
	}
}

func (w *Walker) followPointer(v reflect.Value, elem *walkPlan) {
	switch {
	case elem.kind == goObject:
		w.visit(objectAt(v))
	case !v.IsNil() && w.mark(v.Pointer()):
		w.Count(elem.size)
		w.structs = append(w.structs, goStruct{v.Elem(), elem})
	}
}
