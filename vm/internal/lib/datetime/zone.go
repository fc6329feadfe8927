package datetime

import "github.com/pyc/pyc/vm/internal/core"

// A timezone is a fixed offset from UTC.
type timezone struct {
	core.Object
	offset *delta
	name   core.Value // may be absent
}

var (
	tzinfoType   = core.Plan("datetime.tzinfo", core.Struct[core.Object], &core.ObjectType, core.BaseType)
	timezoneType = core.Plan("datetime.timezone", core.Struct[timezone], &tzinfoType, 0)

	utc *timezone // set by setup

	nameUTCOffset = core.Name{Text: "utcoffset"}
	nameDST       = core.Name{Text: "dst"}
	nameTZName    = core.Name{Text: "tzname"}
	nameFromUTC   = core.Name{Text: "fromutc"}
)

func sharedZone(offset int64) *timezone {
	return &timezone{Object: timezoneType.Header(), offset: &delta{deltaType.Header(), spanOf(offset)}}
}

func checkZone(zone core.Value) error {
	if zone.IsNone() || zone.Is(tzinfoType) {
		return nil
	}
	return core.TypeError.Errorf("tzinfo argument must be None or of a tzinfo subclass, not type '%s'", zone.TypeName())
}

const badOffset = "offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24)"

func (a span) isOffset() bool { return a.days == 0 || a.days == -1 && a.micros > 0 }

// askOffset calls a zone's utcoffset or dst, and checks the answer. The zone may be None.
func askOffset(t *core.Thread, zone core.Value, method *core.Str, moment core.Value) (core.Value, error) {
	if zone.IsNone() {
		return zone, nil
	}
	answer, err := t.CallMethod(zone, method, moment)
	if err != nil || answer.IsNone() {
		return answer, err
	}
	switch offset := core.As[delta](answer); {
	case offset == nil:
		return core.Value{}, core.TypeError.Errorf("tzinfo.%s() must return None or timedelta, not '%s'", method, answer.TypeName())
	case !offset.isOffset():
		return core.Value{}, core.ValueError.Errorf("%s.", badOffset)
	}
	return answer, nil
}

func askUTCOffset(t *core.Thread, zone, moment core.Value) (core.Value, error) {
	if zone.Type() == timezoneType {
		return core.As[timezone](zone).offset.Value(), nil
	}
	return askOffset(t, zone, nameUTCOffset.Str(), moment)
}

func askDST(t *core.Thread, zone, moment core.Value) (core.Value, error) {
	return askOffset(t, zone, nameDST.Str(), moment)
}

func askName(t *core.Thread, zone, moment core.Value) (core.Value, error) {
	if zone.IsNone() {
		return zone, nil
	}
	name, err := t.CallMethod(zone, nameTZName.Str(), moment)
	if err == nil && !name.IsNone() && name.Str() == nil {
		return core.Value{}, core.TypeError.Errorf("tzinfo.tzname() must return None or a string, not '%s'", name.TypeName())
	}
	return name, err
}

// inMicros reads the answer of askOffset. It is zero, and not known, for None.
func inMicros(answer core.Value, err error) (micros int64, known bool, _ error) {
	if offset := core.As[delta](answer); offset != nil {
		micros, known = offset.short()
	}
	return micros, known, err
}

func utcOffset(t *core.Thread, zone, moment core.Value) (micros int64, aware bool, err error) {
	return inMicros(askUTCOffset(t, zone, moment))
}

// offsetGap returns how far the clock of a is ahead of that of b. They cannot
// be compared if only one is aware.
func offsetGap(t *core.Thread, zoneA, a, zoneB, b core.Value) (gap int64, alike bool, err error) {
	if zoneA == zoneB {
		return 0, true, nil
	}
	offsetA, awareA, err := utcOffset(t, zoneA, a)
	if err != nil {
		return 0, false, err
	}
	offsetB, awareB, err := utcOffset(t, zoneB, b)
	return offsetA - offsetB, awareA == awareB, err
}

// fromUTCArgument checks the argument of a fromutc method.
func fromUTCArgument(args []core.Value) (*datetime, error) {
	switch d := core.As[datetime](args[1]); {
	case d == nil:
		return nil, core.TypeError.Errorf("fromutc: argument must be a datetime")
	case d.zone != args[0]:
		return nil, core.ValueError.Errorf("fromutc: dt.tzinfo is not self")
	default:
		return d, nil
	}
}

// tzinfoFromUTC suits a zone whose standard offset never changes.
func tzinfoFromUTC(s *core.Script, args []core.Value) core.Value {
	zone := args[0]
	ask := func(method *core.Str, moment core.Value, complaint string) int64 {
		if s.Err != nil {
			return 0
		}
		micros, known, err := inMicros(askOffset(s.T, zone, method, moment))
		if s.Fail(err); !known {
			s.Raise(core.ValueError, "fromutc: %s", complaint)
		}
		return micros
	}
	move := func(moment core.Value, micros int64) core.Value {
		if d := core.As[datetime](moment); d != nil && s.Err == nil {
			return s.Check(d.moved(s.T, micros, zone))
		}
		return moment
	}
	_, err := fromUTCArgument(args)
	s.Fail(err)
	offset := ask(nameUTCOffset.Str(), args[1], "non-None utcoffset() result required")
	standard := move(args[1], offset-ask(nameDST.Str(), args[1], "non-None dst() result required"))
	if saving := ask(nameDST.Str(), standard, "tz.dst() gave inconsistent results; cannot convert"); saving != 0 {
		return move(standard, saving)
	}
	return standard
}

func reduceTZInfo(s *core.Script, args []core.Value) core.Value {
	arguments := core.EmptyTuple.Value()
	if hook := s.Check(s.T.LookupAttr(args[0], core.Intern("__getinitargs__"))); hook.Given() {
		arguments = s.Call(hook)
	}
	return s.T.NewTuple(args[0].Type().Value(), arguments, s.Method(args[0], "__getstate__"))
}

// makeTimezone takes a timedelta, and a name that may be absent.
func makeTimezone(t *core.Thread, offset, name core.Value) (core.Value, error) {
	switch d := core.As[delta](offset); {
	case d == nil:
		return core.Value{}, core.TypeError.Errorf("timezone() argument 1 must be datetime.timedelta, not %s", argumentType(offset))
	case !name.Absent() && name.Str() == nil:
		return core.Value{}, core.TypeError.Errorf("timezone() argument 2 must be str, not %s", argumentType(name))
	case name.Absent() && d.span == span{}:
		return utc.Value(), nil
	case !d.isOffset():
		return core.Value{}, t.Errorf(core.ValueError, "%s, not %s.", badOffset, offset)
	default:
		zone := core.New[timezone](t, timezoneType)
		zone.offset, zone.name = d, name
		return zone.Value(), nil
	}
}

func argumentType(v core.Value) string {
	if v.IsNone() {
		return "None"
	}
	return v.TypeName()
}

func (z *timezone) label(t *core.Thread) core.Value {
	offset, _ := z.offset.short()
	switch {
	case !z.name.Absent():
		return z.name
	case offset == 0:
		return t.Text("UTC")
	}
	return t.TextFromBytes(appendOffset([]byte("UTC"), offset, ":"))
}

func timezoneRepr(t *core.Thread, self core.Value) (core.Value, error) {
	switch z := core.As[timezone](self); {
	case z == utc:
		return t.Text("datetime.timezone.utc"), nil
	case z.name.Absent():
		return t.Sprintf("datetime.timezone(%s)", z.offset.Value())
	default:
		return t.Sprintf("datetime.timezone(%s, %s)", z.offset.Value(), z.name)
	}
}

func defineZone() {
	utc = sharedZone(0)
	abstract := func(name string) core.Def {
		return core.Def{Sig: name + "(self, dt, /)", Fn: func(*core.Thread, []core.Value) (core.Value, error) {
			return core.Value{}, core.NotImplementedError.Errorf("a tzinfo subclass must implement %s()", name)
		}}
	}
	tzinfoType.Define(&core.Spec{
		Doc: "The abstract base class of time zones.",
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
			abstract("utcoffset"), abstract("dst"), abstract("tzname"),
			{Sig: "fromutc(self, dt, /)", Fn: core.Scripted(tzinfoFromUTC)},
			{Sig: "__reduce__(self)", Fn: core.Scripted(reduceTZInfo)},
		},
	})

	constant := func(name string, answer func(z *timezone, t *core.Thread) core.Value) core.Def {
		return core.Def{Sig: name + "(self, dt, /)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
			if dt := args[1]; !dt.IsNone() && !dt.Is(datetimeType) {
				return core.Value{}, core.TypeError.Errorf("%s(dt) argument must be a datetime instance or None, not %s", name, dt.TypeName())
			}
			return answer(core.As[timezone](args[0]), t), nil
		}}
	}
	timezoneType.Define(&core.Spec{
		Doc: "A time zone at a fixed offset from UTC.",
		Slots: core.Slots{
			Repr: timezoneRepr,
			Str: func(t *core.Thread, self core.Value) (core.Value, error) {
				return core.As[timezone](self).label(t), nil
			},
			Hash: func(t *core.Thread, self core.Value) (int64, error) {
				return t.Hash(core.As[timezone](self).offset.Value())
			},
			Compare: func(_ *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
				a, b := core.As[timezone](self), core.As[timezone](other)
				if b == nil || !op.IsEquality() {
					return core.NotImplemented, nil
				}
				return core.Bool((a.offset.span == b.offset.span) == (op == core.Eq)), nil
			},
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, offset, name=?)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return makeTimezone(t, args[1], args[2])
			}},
			constant("utcoffset", func(z *timezone, _ *core.Thread) core.Value { return z.offset.Value() }),
			constant("dst", func(*timezone, *core.Thread) core.Value { return core.None }),
			constant("tzname", (*timezone).label),
			{Sig: "fromutc(self, dt, /)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				d, err := fromUTCArgument(args)
				if err != nil {
					return core.Value{}, err
				}
				return d.plus(t, core.As[timezone](args[0]).offset.span)
			}},
			{Sig: "__getinitargs__(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				z := core.As[timezone](args[0])
				if z.name.Absent() {
					return t.NewTuple(z.offset.Value()), nil
				}
				return t.NewTuple(z.offset.Value(), z.name), nil
			}},
		},
		Attrs: func(dict *core.Dict) {
			dict.SetStr(core.Intern("utc"), utc.Value())
			dict.SetStr(core.Intern("min"), sharedZone(minute-fullDay).Value())
			dict.SetStr(core.Intern("max"), sharedZone(fullDay-minute).Value())
		},
	})
}
