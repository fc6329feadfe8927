package datetime

import "github.com/pyc/pyc/vm/internal/core"

// A pickle holds the fields as bytes, big-endian: the year in two, the
// microsecond in three and each other in one. From protocol 4 on, the top bit of
// a datetime's month, or of a time's hour, is its fold.
const (
	civilSize = 4
	clockSize = 6
	foldBit   = 0x80
)

func hasMonth(state []byte) bool { return state[2]&^foldBit >= 1 && state[2]&^foldBit <= 12 }
func hasHour(state []byte) bool  { return state[0]&^foldBit < 24 }

// pickled returns a copy of the state that v is, or nil. Python 2's pickles give it as Latin-1 text.
func pickled(v core.Value, size int, isPlausible func([]byte) bool) []byte {
	var state []byte
	switch {
	case v.Absent():
	case v.Bytes() != nil:
		state = []byte(v.Bytes().S)
	case v.Str() != nil:
		for _, r := range v.Str().String() {
			if r > 0xff {
				return nil
			}
			state = append(state, byte(r))
		}
	}
	if len(state) != size || !isPlausible(state) {
		return nil
	}
	return state
}

func unpickleCivil(state []byte) (civil, error) {
	return checkCivil([]int{int(state[0])<<8 | int(state[1]), int(state[2] &^ foldBit), int(state[3])})
}

func unpickleClock(state []byte, zone core.Value, flagged byte) (clock, error) {
	zone = zone.Or(core.None)
	if checkZone(zone) != nil {
		return clock{}, core.TypeError.Errorf("bad tzinfo state arg")
	}
	micros, err := checkClock([]int{int(state[0] &^ foldBit), int(state[1]), int(state[2]), int(state[3])<<16 | int(state[4])<<8 | int(state[5])})
	return clock{micros, zone, int(flagged / foldBit)}, err
}

func unpickleDate(t *core.Thread, cls *core.Type, state []byte) (core.Value, error) {
	day, err := unpickleCivil(state)
	if err != nil {
		return core.Value{}, err
	}
	return allocDate(t, cls, day), nil
}

func unpickleTime(t *core.Thread, cls *core.Type, state []byte, zone core.Value) (core.Value, error) {
	c, err := unpickleClock(state, zone, state[0])
	if err != nil {
		return core.Value{}, err
	}
	return allocTime(t, cls, c), nil
}

func unpickleDatetime(t *core.Thread, cls *core.Type, state []byte, zone core.Value) (core.Value, error) {
	day, err := unpickleCivil(state)
	if err != nil {
		return core.Value{}, err
	}
	c, err := unpickleClock(state[civilSize:], zone, state[2])
	if err != nil {
		return core.Value{}, err
	}
	return allocDatetime(t, cls, day, c).Value(), nil
}

func (c civil) state() []byte { return []byte{byte(c.year >> 8), byte(c.year), c.month, c.day} }

// reduceClock is __reduce__ and __reduce_ex__. It appends the clock to state, and flags the fold at foldAt.
func reduceClock(t *core.Thread, args []core.Value, state []byte, c clock, foldAt int) (core.Value, error) {
	f := clockFields(c.micros)
	state = append(state, byte(f[0]), byte(f[1]), byte(f[2]), byte(f[3]>>16), byte(f[3]>>8), byte(f[3]))
	if c.fold != 0 && len(args) > 1 && args[1].Int() > 3 {
		state[foldAt] |= foldBit
	}
	arguments := []core.Value{t.TakeBytes(state)}
	if !c.zone.IsNone() {
		arguments = append(arguments, c.zone)
	}
	return t.NewTuple(args[0].Type().Value(), t.TakeTuple(arguments)), nil
}

func reduceDate(t *core.Thread, args []core.Value) (core.Value, error) {
	return t.NewTuple(args[0].Type().Value(), t.NewTuple(t.TakeBytes(core.As[date](args[0]).state()))), nil
}

func reduceTime(t *core.Thread, args []core.Value) (core.Value, error) {
	return reduceClock(t, args, nil, core.As[timeOfDay](args[0]).clock, 0)
}

func reduceDatetime(t *core.Thread, args []core.Value) (core.Value, error) {
	d := core.As[datetime](args[0])
	return reduceClock(t, args, d.state(), d.clock, 2)
}
