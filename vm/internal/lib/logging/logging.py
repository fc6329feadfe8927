"""Records of events, which loggers pass through filters and formatters to handlers."""

import atexit
import io
import os
import re
import sys
import time
import traceback
import warnings
import weakref
from _collections_abc import GenericAlias, Mapping
from _thread import RLock
from string import Template

__all__ = """BASIC_FORMAT BufferingFormatter CRITICAL DEBUG ERROR FATAL FileHandler Filter Formatter Handler INFO LogRecord
    Logger LoggerAdapter NOTSET NullHandler StreamHandler WARN WARNING addLevelName basicConfig captureWarnings critical
    debug disable error exception fatal getLevelName getLogger getLoggerClass info log makeLogRecord setLoggerClass
    shutdown warn warning getLogRecordFactory setLogRecordFactory lastResort raiseExceptions getLevelNamesMapping
    getHandlerByName getHandlerNames""".split()

__version__ = "0.5.1.2"
raiseExceptions = logThreads = logMultiprocessing = logProcesses = logAsyncioTasks = True
_lock = RLock()  # of the tables of levels, loggers and handlers

_startTime: int = time.time_ns()  # an annotated assignment runs at import

# Levels

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = range(0, 60, 10)
WARN, FATAL = WARNING, CRITICAL
_nameToLevel = dict(CRITICAL=CRITICAL, FATAL=FATAL, ERROR=ERROR, WARN=WARN, WARNING=WARNING, INFO=INFO, DEBUG=DEBUG, NOTSET=NOTSET)
_levelToName = {level: name for name, level in _nameToLevel.items()} | {CRITICAL: "CRITICAL"}

def _checkLevel(level): ...
def getLevelNamesMapping(): return _nameToLevel.copy()
def getLevelName(level):
    """Return the name of a level, or the level of a name."""
    ...

def addLevelName(level, levelName):
    """Give a level a name."""
    _levelToName[level], _nameToLevel[levelName] = levelName, level

# Records

currentframe = lambda: sys._getframe(1)
_srcfile = currentframe.__code__.co_filename  # None saves the search for each record's caller

__file__: str = _srcfile  # handlers skip the frames that have this name

class LogRecord:
    """One event: its message, its level, and where and when it happened."""
    def __init__(self, name, level, pathname, lineno, msg, args, exc_info, func=None, sinfo=None, **kwargs): ...
    def __repr__(self): return f'<LogRecord: {self.name}, {self.levelno}, {self.pathname}, {self.lineno}, "{self.msg}">'
    def getMessage(self):
        """Return the message with its arguments filled in."""
        return str(self.msg) % self.args if self.args else str(self.msg)

_logRecordFactory = LogRecord

def getLogRecordFactory(): return _logRecordFactory
def setLogRecordFactory(factory):
    """Set what is called to make each record."""
    ...

def makeLogRecord(dict):
    """Make a record from a dict of its attributes."""
    ...

# Formatters

class PercentStyle:
    default_format, asctime_format, asctime_search = "%(message)s", "%(asctime)s", "%(asctime)"
    validation_pattern = re.compile(r"(?i)%[(]\w+[)][-+ #0]*{size}?(?:[.]{size})?[%ac-giorsux]".format(size=r"(?:\d+|[*])"))
    def __init__(self, fmt, *, defaults=None): self._fmt, self._defaults = fmt or self.default_format, defaults
    def usesTime(self): return self.asctime_search in self._fmt
    def validate(self): ...
    def format(self, record): ...
    def _format(self, record): return self._fmt % _fields(self, record)

class StrFormatStyle(PercentStyle):
    default_format, asctime_format, asctime_search = "{message}", "{asctime}", "{asctime"
    field_spec = re.compile(r"^\w+(?:[.]\w+|\[[^\]]+\])*$")  # a name, then attributes and indices
    fmt_spec = re.compile(r"(?i)^(?:.?[<=>^])?[-+ ]?#?0?SIZE?[_,]?(?:[.]SIZE)?[%b-gnosx]?$".replace("SIZE", r"(?:\d+|\{\w+\})"))
    def validate(self): ...
    def _format(self, record): return self._fmt.format_map(_fields(self, record))

class StringTemplateStyle(PercentStyle):
    default_format, asctime_format, asctime_search = "${message}", "${asctime}", "${asctime}"
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self._tpl = Template(self._fmt)
    def usesTime(self): return "$asctime" in self._fmt or self.asctime_search in self._fmt
    def validate(self): ...
    def _format(self, record): return self._tpl.substitute(_fields(self, record))

def _fields(style, record): return style._defaults | record.__dict__ if style._defaults else record.__dict__

BASIC_FORMAT = "%(levelname)s:%(name)s:%(message)s"
_STYLES = {"%": (PercentStyle, BASIC_FORMAT), "{": (StrFormatStyle, "{levelname}:{name}:{message}"),
           "$": (StringTemplateStyle, "${levelname}:${name}:${message}")}

class Formatter:
    """Turns a record into text. The format names the record's attributes, and also message and asctime."""
    converter = time.localtime
    default_time_format, default_msec_format = "%Y-%m-%d %H:%M:%S", "%s,%03d"
    def __init__(self, fmt=None, datefmt=None, style="%", validate=True, *, defaults=None): ...
    def format(self, record):
        """Return the text of a record, with its exception and its stack below it."""
        ...
    def formatTime(self, record, datefmt=None):
        """Return when a record was made, in a format of time.strftime."""
        ...
    def formatException(self, ei): return "".join(traceback.format_exception(ei[0], ei[1], ei[2])).removesuffix("\n")
    def formatMessage(self, record): return self._style.format(record)
    def formatStack(self, stack_info): return stack_info
    def usesTime(self): return self._style.usesTime()

_defaultFormatter = Formatter()

class BufferingFormatter:
    """Turns a list of records into text, between a header and a footer."""
    def __init__(self, linefmt=None): self.linefmt = linefmt or _defaultFormatter
    def formatHeader(self, records): return ""
    def formatFooter(self, records): return ""
    def format(self, records):
        return self.formatHeader(records) + "".join(map(self.linefmt.format, records)) + self.formatFooter(records) if records else ""

# Filters

class Filter:
    """Passes the records of one logger and of those below it."""
    def __init__(self, name=""): self.name, self.nlen = name, len(name)
    def filter(self, record): return not self.nlen or record.name == self.name or record.name.startswith(self.name + ".")

class Filterer:
    """What loggers and handlers share: a list of filters."""
    def __init__(self): self.filters = []
    def addFilter(self, filter): _include(self.filters, filter)
    def removeFilter(self, filter): _exclude(self.filters, filter)
    def filter(self, record):
        """Return False if a filter drops the record, and otherwise the record that they leave."""
        if not self.filters: return record
        ...

def _replaced(record, verdict): return verdict if isinstance(verdict, LogRecord) else record
def _include(items, item): ...
def _exclude(items, item): ...

# Handlers

_handlers = weakref.WeakValueDictionary()  # by name
_handlerList = []  # weak references, oldest first

def _addHandlerRef(handler): _handlerList.append(weakref.ref(handler, _removeHandlerRef))
def _removeHandlerRef(wr): _exclude(_handlerList, wr)
def getHandlerByName(name): return _handlers.get(name)
def getHandlerNames(): return frozenset(_handlers)

class Handler(Filterer):
    """Sends records somewhere. A subclass says how, in emit."""
    def __init__(self, level=NOTSET): ...
    def __repr__(self): return f"<{self.__class__.__name__} ({getLevelName(self.level)})>"
    def get_name(self): return self._name
    def set_name(self, name): ...
    name = property(get_name, set_name)
    def setLevel(self, level): self.level = _checkLevel(level)
    def setFormatter(self, fmt): self.formatter = fmt
    def createLock(self): self.lock = RLock()
    def acquire(self):
        if self.lock: self.lock.acquire()
    def release(self):
        if self.lock: self.lock.release()
    def format(self, record): return (self.formatter or _defaultFormatter).format(record)
    def emit(self, record): raise NotImplementedError("emit must be implemented by Handler subclasses")
    def handle(self, record):
        """Emit a record under the lock, if the filters pass it."""
        if verdict := self.filter(record):
            with self.lock: self.emit(_replaced(record, verdict))
        return verdict
    def handleError(self, record):
        """Report the exception that emit is handling on sys.stderr, unless raiseExceptions is off."""
        ...
    def flush(self): pass
    def close(self): ...

class NullHandler(Handler):
    """Drops records, which keeps a library quiet until its user sets up logging."""
    def createLock(self): self.lock = None
    def emit(self, record): pass
    def handle(self, record): pass

class StreamHandler(Handler):
    """Writes records to a stream, or else to sys.stderr. It does not close the stream."""
    terminator = "\n"
    __class_getitem__ = classmethod(GenericAlias)
    def __init__(self, stream=None):
        Handler.__init__(self)
        self.stream = sys.stderr if stream is None else stream
    def __repr__(self): ...
    def emit(self, record):
        try:
            line = self.format(record) + self.terminator
            self.stream.write(line)
            self.flush()
        except RecursionError:
            raise
        except Exception:
            self.handleError(record)
    def flush(self):
        with self.lock:
            if self.stream and hasattr(self.stream, "flush"): self.stream.flush()
    def setStream(self, stream):
        """Change the stream, and return the old one. Return None if they are the same."""
        ...

class FileHandler(StreamHandler):
    """Writes records to a file. With delay, the first record opens it."""
    def __init__(self, filename, mode="a", encoding=None, delay=False, errors=None): ...
    def __repr__(self): return f"<{self.__class__.__name__} {self.baseFilename} ({getLevelName(self.level)})>"
    def _open(self): return self._builtin_open(self.baseFilename, self.mode, encoding=self.encoding, errors=self.errors)
    def emit(self, record): ...
    def close(self): ...

class _StderrHandler(StreamHandler):
    """Writes to whatever sys.stderr is at the time."""
    __init__ = Handler.__init__
    stream = property(lambda self: sys.stderr)

lastResort = _defaultLastResort = _StderrHandler(WARNING)

# Loggers

class PlaceHolder:
    """Stands for a name that has loggers below it, but none of its own."""
    def __init__(self, alogger): self.loggerMap = {alogger: None}
    def append(self, alogger): self.loggerMap[alogger] = None

class Manager:
    """Holds a tree of loggers by their dotted names."""
    def __init__(self, rootnode): ...
    @property
    def disable(self): return self._disable
    @disable.setter
    def disable(self, value): self._disable = _checkLevel(value)
    def getLogger(self, name):
        """Return the logger with a name, which is made if need be."""
        ...
    def setLoggerClass(self, klass): self.loggerClass = _checkLoggerClass(klass)
    def setLogRecordFactory(self, factory): self.logRecordFactory = factory
    def _fixupParents(self, alogger): ...
    def _fixupChildren(self, ph, alogger): ...
    def _clear_cache(self): ...

def _warnOfWarn(kind): ...

class Logger(Filterer):
    """A named source of records. Get one from getLogger."""
    def __init__(self, name, level=NOTSET): ...
    def __repr__(self): return f"<{self.__class__.__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>"
    def __reduce__(self): ...

    def debug(self, msg, *args, **kwargs):
        if self.isEnabledFor(DEBUG): self._log(DEBUG, msg, args, **kwargs)
    def info(self, msg, *args, **kwargs):
        if self.isEnabledFor(INFO): self._log(INFO, msg, args, **kwargs)
    def warning(self, msg, *args, **kwargs):
        if self.isEnabledFor(WARNING): self._log(WARNING, msg, args, **kwargs)
    def error(self, msg, *args, **kwargs):
        if self.isEnabledFor(ERROR): self._log(ERROR, msg, args, **kwargs)
    def critical(self, msg, *args, **kwargs):
        if self.isEnabledFor(CRITICAL): self._log(CRITICAL, msg, args, **kwargs)
    def exception(self, msg, *args, exc_info=True, **kwargs): self.error(msg, *args, exc_info=exc_info, **kwargs)
    def fatal(self, msg, *args, **kwargs): self.critical(msg, *args, **kwargs)
    def warn(self, msg, *args, **kwargs): _warnOfWarn("method") or self.warning(msg, *args, **kwargs)
    def log(self, level, msg, *args, **kwargs):
        """Log msg % args at a level. The keywords are exc_info, extra, stack_info and stacklevel."""
        ...
    def _log(self, level, msg, args, exc_info=None, extra=None, stack_info=False, stacklevel=1): ...
    def findCaller(self, stack_info=False, stacklevel=1):
        """Return the file, the line, the function and perhaps the stack of the call that is being logged."""
        ...
    def makeRecord(self, name, level, fn, lno, msg, args, exc_info, func=None, extra=None, sinfo=None): ...
    def handle(self, record):
        """Give a record to the handlers, if the filters pass it."""
        if not self.disabled and (verdict := self.filter(record)): self.callHandlers(_replaced(record, verdict))
    def callHandlers(self, record):
        """Give a record to the handlers of this logger and of those above it, or else to lastResort."""
        ...

    def addHandler(self, hdlr): _include(self.handlers, hdlr)
    def removeHandler(self, hdlr): ...
    def hasHandlers(self): ...
    def setLevel(self, level):
        self.level = _checkLevel(level)
        self.manager._clear_cache()
    def getEffectiveLevel(self):
        """Return the first level that is set, from this logger up."""
        ...
    def isEnabledFor(self, level):
        if (known := self._cache.get(level)) is not None: return known and not self.disabled
        ...
    def getChild(self, suffix): return self.manager.getLogger(suffix if self is self.root else f"{self.name}.{suffix}")
    def getChildren(self): ...

class RootLogger(Logger):
    """The logger above all others."""
    def __init__(self, level): Logger.__init__(self, "root", level)
    def __reduce__(self): return getLogger, ()

_loggerClass = Logger
root = RootLogger(WARNING)

Logger.root, Logger.manager = root, Manager(root)

def _checkLoggerClass(klass): ...
def getLoggerClass(): return _loggerClass
def setLoggerClass(klass):
    """Set the class of the loggers that are made from now on."""
    ...

def getLogger(name=None):
    """Return the logger with a dotted name, or the root logger."""
    return root if not name or isinstance(name, str) and name == root.name else Logger.manager.getLogger(name)

class LoggerAdapter:
    """Stands for a logger, and adds context to each call through process."""
    __class_getitem__ = classmethod(GenericAlias)
    def __init__(self, logger, extra=None, merge_extra=False): self.logger, self.extra, self.merge_extra = logger, extra, merge_extra
    def __repr__(self): return f"<{self.__class__.__name__} {self.logger.name} ({getLevelName(self.logger.getEffectiveLevel())})>"
    def process(self, msg, kwargs): ...
    def log(self, level, msg, *args, **kwargs): ...
    def debug(self, msg, *args, **kwargs): self.log(DEBUG, msg, *args, **kwargs)
    def info(self, msg, *args, **kwargs): self.log(INFO, msg, *args, **kwargs)
    def warning(self, msg, *args, **kwargs): self.log(WARNING, msg, *args, **kwargs)
    def error(self, msg, *args, **kwargs): self.log(ERROR, msg, *args, **kwargs)
    def critical(self, msg, *args, **kwargs): self.log(CRITICAL, msg, *args, **kwargs)
    def exception(self, msg, *args, exc_info=True, **kwargs): self.log(ERROR, msg, *args, exc_info=exc_info, **kwargs)
    def warn(self, msg, *args, **kwargs): _warnOfWarn("method") or self.warning(msg, *args, **kwargs)
    def _log(self, level, msg, args, **kwargs): return self.logger._log(level, msg, args, **kwargs)
    def getEffectiveLevel(self): return self.logger.getEffectiveLevel()
    def hasHandlers(self): return self.logger.hasHandlers()
    def isEnabledFor(self, level): return self.logger.isEnabledFor(level)
    def setLevel(self, level): self.logger.setLevel(level)
    name = property(lambda self: self.logger.name)
    manager = property(lambda self: self.logger.manager, lambda self, value: setattr(self.logger, "manager", value))

# The root logger

def basicConfig(**kwargs):
    """Give the root logger a handler, unless it has one and force is off.

    The keywords are filename, filemode, encoding, errors, stream, handlers, format, datefmt, style, level and force.
    """
    ...

def _configuredRoot(): return root if root.handlers else basicConfig() or root
def debug(msg, *args, **kwargs): _configuredRoot().debug(msg, *args, **kwargs)
def info(msg, *args, **kwargs): _configuredRoot().info(msg, *args, **kwargs)
def warning(msg, *args, **kwargs): _configuredRoot().warning(msg, *args, **kwargs)
def error(msg, *args, **kwargs): _configuredRoot().error(msg, *args, **kwargs)
def critical(msg, *args, **kwargs): _configuredRoot().critical(msg, *args, **kwargs)
def log(level, msg, *args, **kwargs): _configuredRoot().log(level, msg, *args, **kwargs)
def exception(msg, *args, exc_info=True, **kwargs): error(msg, *args, exc_info=exc_info, **kwargs)
def fatal(msg, *args, **kwargs): critical(msg, *args, **kwargs)
def warn(msg, *args, **kwargs): _warnOfWarn("function") or warning(msg, *args, **kwargs)

def disable(level=CRITICAL):
    """Drop every record at a level or below it."""
    root.manager.disable = level
    root.manager._clear_cache()

def shutdown(handlerList=_handlerList):
    """Flush and close every handler, the newest first. This is done at exit."""
    ...

atexit.register(shutdown)

_warnings_showwarning = None

def _showwarning(message, category, filename, lineno, file=None, line=None): ...
def captureWarnings(capture):
    """Start or stop sending warnings to the logger py.warnings."""
    ...
