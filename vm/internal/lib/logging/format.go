package logging

import (
	"math"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

// styleOf returns the class of a style such as "%", and its format for basicConfig.
func styleOf(c *call, style core.Value) (class, basic core.Value) {
	styles := c.Global("_STYLES")
	if !c.Contains(styles, style) {
		c.Raise(core.ValueError, "Style must be one of: %s", strings.Join(c.Texts(styles), ","))
	}
	entry := c.Unpack(c.Item(styles, style), 2)
	return entry[0], entry[1]
}

func initFormatter(c *call, args []core.Value) core.Value {
	class, _ := styleOf(c, args[3])
	style := c.Named(class, []core.Value{args[1], args[5]}, "defaults")
	if c.Truth(args[4]) {
		c.Method(style, "validate")
	}
	return c.Store(args[0], []core.Value{style, c.Attr(style, "_fmt"), args[2]}, "_style", "_fmt", "datefmt")
}

func formatRecord(c *call, args []core.Value) core.Value {
	self, record := args[0], args[1]
	c.SetAttr(record, "message", c.Method(record, "getMessage"))
	if c.Truth(c.Method(self, "usesTime")) {
		c.SetAttr(record, "asctime", c.Method(self, "formatTime", record, c.Attr(self, "datefmt")))
	}
	text := c.Method(self, "formatMessage", record)
	if info := c.Attr(record, "exc_info"); c.Truth(info) && !c.Truth(c.Attr(record, "exc_text")) {
		c.SetAttr(record, "exc_text", c.Method(self, "formatException", info))
	}
	if exception := c.Attr(record, "exc_text"); c.Truth(exception) {
		text = below(c, text, exception)
	}
	if stack := c.Attr(record, "stack_info"); c.Truth(stack) {
		text = below(c, text, c.Method(self, "formatStack", stack))
	}
	return text
}

// below puts more on the next line of text.
func below(c *call, text, more core.Value) core.Value {
	if !strings.HasSuffix(c.Text(text), "\n") {
		text = c.Binary(core.Add, text, c.Str("\n"))
	}
	return c.Binary(core.Add, text, more)
}

func formatTime(c *call, args []core.Value) core.Value {
	self, record := args[0], args[1]
	if c.Truth(args[2]) {
		return timeText(c, self, args[2], c.Attr(record, "created"))
	}
	text := timeText(c, self, c.Attr(self, "default_time_format"), c.Attr(record, "created"))
	if precise := c.Attr(self, "default_msec_format"); c.Truth(precise) {
		return c.Binary(core.Mod, precise, c.T.NewTuple(text, c.Attr(record, "msecs")))
	}
	return text
}

// lastTime is the last text for a time, which serves all the records of that second.
type lastTime struct {
	key  timeKey
	text core.Value
}

type timeKey struct {
	converter, format core.Value
	zone              core.Value // time.tzname, which tzset replaces
	second            float64
}

func timeText(c *call, formatter, format, created core.Value) core.Value {
	last, time := core.State[lastTime](c.T), c.Global("time")
	key := timeKey{converter: c.Attr(formatter, "converter"), format: format, zone: c.Attr(time, "tzname")}
	isSteady := created.IsFloat() && key.converter.Type() == core.BuiltinFunctionType
	if isSteady {
		if key.second = math.Floor(created.Float()); key == last.key {
			return last.text
		}
	}
	text := c.Method(time, "strftime", format, c.Call(key.converter, created))
	if isSteady && c.OK() {
		*last = lastTime{key, text}
	}
	return text
}

// rephrase turns an exception of a type into a ValueError whose message ends in that of the first.
func rephrase(c *call, typ *core.Type, lead string) {
	if failure := core.AsException(c.Err); c.Catch(typ) {
		c.Fail(core.ValueError.Newf("%s: %s", lead, c.Text(failure.Value())).WithContext(failure))
	}
}

func fillFields(c *call, args []core.Value) core.Value {
	text := c.Method(args[0], "_format", args[1])
	rephrase(c, core.KeyError, "Formatting field not found in record")
	return text
}

func validatePercent(c *call, args []core.Value) core.Value {
	format := c.Attr(args[0], "_fmt")
	if !c.Truth(c.Method(c.Attr(args[0], "validation_pattern"), "search", format)) {
		c.Raise(core.ValueError, "Invalid format '%s' for '%c' style", c.Text(format), (c.Text(c.Attr(args[0], "default_format")) + " ")[0])
	}
	return core.None
}

func requireFields(c *call, found bool) core.Value {
	if !found {
		c.Raise(core.ValueError, "invalid format: no fields")
	}
	return core.None
}

func validateBraces(c *call, args []core.Value) core.Value {
	isValid := func(part core.Value, pattern string) bool {
		return !c.Truth(part) || c.Truth(c.Method(c.Attr(args[0], pattern), "match", part))
	}
	found := false
	for item := range c.Each(c.Call(c.Import("_string", "formatter_parser"), c.Attr(args[0], "_fmt"))) {
		parts := c.Unpack(item, 4)
		switch field, spec, conversion := parts[1], parts[2], parts[3]; {
		case !isValid(field, "field_spec"):
			c.Raise(core.ValueError, "invalid field name/expression: %s", field)
		case conversion.Given() && !strings.ContainsAny(c.Text(conversion), "rsa"):
			c.Raise(core.ValueError, "invalid conversion: %s", conversion)
		case !isValid(spec, "fmt_spec"):
			c.Raise(core.ValueError, "bad specifier: %s", spec)
		default:
			found = found || c.Truth(field)
		}
	}
	rephrase(c, core.ValueError, "invalid format")
	return requireFields(c, found)
}

func validateTemplate(c *call, args []core.Value) core.Value {
	template := c.Attr(args[0], "_tpl")
	if !c.Truth(c.Method(template, "is_valid")) {
		c.Raise(core.ValueError, "invalid format: bare '$' not allowed")
	}
	return requireFields(c, c.Truth(c.Method(template, "get_identifiers")))
}
