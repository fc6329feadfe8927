package code

// A Handler is an entry of an exception table. Offsets count bytes.
type Handler struct {
	Start, End int  // the instructions that it covers; End is exclusive
	Target     int  // where control goes
	Depth      int  // the stack is cut to this depth before the exception is pushed
	Lasti      bool // the offset of the raising instruction is pushed first
}

// Both tables write a number in groups of six bits.
const (
	groupBits  = 6
	groupMask  = 1<<groupBits - 1
	moreGroups = 1 << groupBits
)

// Handlers decodes the exception table. A table that is cut short ends at its
// last whole entry. No number is negative, but offsets are not checked against
// the bytecode.
func (c *Code) Handlers() []Handler {
	var handlers []Handler
	var fields [4]int // start, length, target, depth and lasti
	field := 0
	for _, b := range c.ExceptionTable {
		fields[field] = int(min(int64(fields[field])<<groupBits|int64(b&groupMask), maxNumber))
		if b&moreGroups != 0 {
			continue
		}
		if field++; field == len(fields) {
			handlers = append(handlers, Handler{
				Start:  fields[0] * UnitSize,
				End:    (fields[0] + fields[1]) * UnitSize,
				Target: fields[2] * UnitSize,
				Depth:  fields[3] >> 1,
				Lasti:  fields[3]&1 != 0,
			})
			fields, field = [4]int{}, 0
		}
	}
	return handlers
}
