import io, logging, sys, time, warnings

from outcomes import attempt

sys.stderr = io.StringIO()
print(attempt(logging.basicConfig, stream=sys.stdout, filename="x"), attempt(logging.basicConfig, style="!"))
logging.basicConfig(stream=sys.stdout, level="INFO", format="%(levelname)s %(name)s %(module)s.%(funcName)s:%(lineno)d %(message)s")
leaf, top = logging.getLogger("app.db.pool"), logging.getLogger("app")
print(leaf, leaf.parent, top.getChild("db").getChildren(), leaf.parent, logging.getLogger("root"), leaf.hasHandlers())


def work():
    leaf.debug("hidden")
    leaf.info("%d of %s", 1, "two")
    leaf.warning("%(key)s", {"key": "mapping"}, stacklevel=2)


work()
top.setLevel(logging.DEBUG)
logging.addLevelName(15, "DETAIL")
leaf.log(15, "%s", "own level")
logging.disable(logging.WARNING)
work()
logging.disable(logging.NOTSET)
print(logging.getLevelName("DETAIL"), logging.getLevelName(7), attempt(top.setLevel, "LOUD"), attempt(top.log, "INFO", ""))
print(attempt(top.error, "", extra={"name": 1}))


class Keeping(logging.Handler):
    def emit(self, record):
        print("kept", self.format(record))


handler = Keeping(logging.INFO)
handler.name = "keeper"
handler.setFormatter(logging.Formatter("{name}|{user:>5}|{message}", style="{", defaults={"user": "-"}))
handler.addFilter(logging.Filter("app.db"))
handler.addFilter(lambda record: "secret" not in record.msg)
top.addHandler(handler)
top.propagate = False
top.error("not for this handler")
leaf.error("a secret")
leaf.error("plain")
logging.LoggerAdapter(leaf, {"user": "ann"}).critical("adapted %s", 1)
leaf.error("failed", exc_info=KeyError("k"))
print(handler, logging.getHandlerByName("keeper") is handler, handler.close(), logging.getHandlerNames())

record = logging.makeLogRecord({"msg": "at noon", "created": 43200.25, "msecs": 250.0, "stack_info": "the stack"})
formatter = logging.Formatter("$asctime ${message}", style="$")
formatter.converter = time.gmtime
print(formatter.format(record), formatter.formatTime(record, "%H"), record.threadName, record.processName, record.taskName)
for format, style in ("plain", "%"), ("{a b}", "{"), ("{a!x}", "{"), ("{a:zz}", "{"), ("{", "{"), ("$", "$"), ("plain", "$"):
    print(attempt(logging.Formatter, format, style=style))
print(attempt(logging.Formatter("%(absent)s").format, record))

lonely = logging.Logger("lonely")
lonely.warning("to the last resort")
lonely.warning("%d", "text")
lines = sys.stderr.getvalue().splitlines()
print(lines[:2], lines[-2:], "Call stack:" in lines)
logging.raiseExceptions = False
sys.stderr = io.StringIO()
lonely.warning("%d", "text")
print(repr(sys.stderr.getvalue()))

logging.getLogger("py.warnings").addHandler(Keeping())
logging.getLogger("py.warnings").propagate = False
logging.captureWarnings(True)
warnings.warn_explicit("captured", UserWarning, "elsewhere.py", 3)
