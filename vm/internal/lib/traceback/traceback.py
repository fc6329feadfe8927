"""Exceptions and stacks as text, and summaries of them that hold no frames."""

import linecache
import sys

__all__ = """extract_stack extract_tb format_exception format_exception_only format_list format_stack format_tb print_exc
    format_exc print_exception print_last print_stack print_tb clear_frames FrameSummary StackSummary TracebackException
    walk_stack walk_tb""".split()

class _Sentinel:
    def __repr__(self): return "<implicit>"

_sentinel = _Sentinel()
BUILTIN_EXCEPTION_LIMIT = object()  # a limit that keeps the frames which an uncaught exception shows
_RECURSIVE_CUTOFF = 3
_cause_message = "\nThe above exception was the direct cause of the following exception:\n\n"
_context_message = "\nDuring handling of the above exception, another exception occurred:\n\n"
_MAX_CANDIDATE_ITEMS, _MAX_STRING_SIZE, _MOVE_COST, _CASE_COST = 750, 40, 2, 1

def _levenshtein_distance(a, b, max_cost): ...
def _safe_string(value, what, func=str): ...
def _write(parts, file): ...

# Stacks

def walk_stack(f):
    """Yield a frame and each of its callers, with their line numbers."""
    return _callers(sys._getframe(1) if f is None else f)

def _callers(frame):
    while frame is not None:
        yield frame, frame.f_lineno
        frame = frame.f_back

def walk_tb(tb):
    """Yield each frame of a traceback, with its line number."""
    while tb is not None:
        yield tb.tb_frame, tb.tb_lineno
        tb = tb.tb_next

def _walk_tb_with_full_positions(tb):
    while tb is not None:
        yield tb.tb_frame, _position(tb)
        tb = tb.tb_next

def _position(tb): ...
def _get_code_position(code, instruction_index):
    return (None,) * 4 if instruction_index < 0 else list(code.co_positions())[instruction_index // 2]
def _byte_offset_to_character_offset(str, offset): return len(str.encode()[:offset].decode(errors="replace"))

def clear_frames(tb):
    """Drop the locals of each frame in a traceback that is not running."""
    ...

class FrameSummary:
    """Where one frame was, and perhaps the reprs of its locals."""
    __slots__ = "filename", "lineno", "end_lineno", "colno", "end_colno", "name", "_lines", "locals", "_code"
    def __init__(self, filename, lineno, name, *, lookup_line=True, locals=None, line=None, end_lineno=None, colno=None,
                 end_colno=None, **kwargs): ...
    def __repr__(self): return f"<FrameSummary file {self.filename}, line {self.lineno} in {self.name}>"
    def __len__(self): return 4
    def __iter__(self): return iter((self.filename, self.lineno, self.name, self.line))
    def __getitem__(self, pos): return (self.filename, self.lineno, self.name, self.line)[pos]
    def __eq__(self, other): ...
    def __getstate__(self): return None, {name: getattr(self, name) for name in FrameSummary.__slots__} | {"_code": None}
    @property
    def _original_lines(self): ...
    @property
    def line(self): return self._original_lines and self._lines.partition("\n")[0].strip()

class StackSummary(list):
    """A list of FrameSummary objects."""
    @classmethod
    def extract(klass, frame_gen, *, limit=None, lookup_lines=True, capture_locals=False):
        """Summarize pairs of a frame and a line number. A negative limit keeps the last of them."""
        return klass._extract_from_extended_frame_gen(((frame, (line, None, None, None)) for frame, line in frame_gen),
                                                      limit=limit, lookup_lines=lookup_lines, capture_locals=capture_locals)
    @classmethod
    def _extract_from_extended_frame_gen(klass, frame_gen, *, limit=None, lookup_lines=True, capture_locals=False): ...
    @classmethod
    def from_list(klass, a_list):
        """Make a summary of FrameSummary objects, or of tuples (filename, lineno, name, line)."""
        ...
    def format_frame_summary(self, frame_summary, **kwargs):
        """Return the text of one frame. A subclass can return None to leave it out."""
        ...
    def format(self, **kwargs):
        """Return the text of each frame. A long run of the same one is summed up."""
        ...

def extract_tb(tb, limit=None):
    """Return the StackSummary of a traceback."""
    return StackSummary._extract_from_extended_frame_gen(_walk_tb_with_full_positions(tb), limit=limit)

def extract_stack(f=None, limit=None):
    """Return the StackSummary of a frame, or else of the caller, outermost first."""
    stack = StackSummary.extract(walk_stack(f or sys._getframe(1)), limit=limit)
    return stack.reverse() or stack

def format_list(extracted_list): return StackSummary.from_list(extracted_list).format()
def format_tb(tb, limit=None): return extract_tb(tb, limit=limit).format()
def format_stack(f=None, limit=None): return format_list(extract_stack(f or sys._getframe(1), limit=limit))
def print_list(extracted_list, file=None): _write(format_list(extracted_list), file)
def print_tb(tb, limit=None, file=None): print_list(extract_tb(tb, limit=limit), file=file)
def print_stack(f=None, limit=None, file=None): print_list(extract_stack(f or sys._getframe(1), limit=limit), file=file)

# Exceptions

class TracebackException:
    """All that the report on an exception needs, with no reference to the exception or its frames."""
    def __init__(self, exc_type, exc_value, exc_traceback, *, limit=None, lookup_lines=True, capture_locals=False,
                 compact=False, max_group_width=15, max_group_depth=10, save_exc_type=True, _seen=None): ...
    @classmethod
    def from_exception(cls, exc, *args, **kwargs): return cls(type(exc), exc, exc.__traceback__, *args, **kwargs)
    def __str__(self): return self._str
    def __eq__(self, other): return self.__dict__ == other.__dict__ if isinstance(other, TracebackException) else NotImplemented
    @property
    def exc_type(self): ...
    @property
    def exc_type_str(self): ...
    def format_exception_only(self, *, show_group=False, _depth=0, **kwargs):
        """Yield the message and the notes, and with show_group those of a group's members too."""
        yield from _message(self, show_group, _depth, kwargs)
    def format(self, *, chain=True, _ctx=None, **kwargs):
        """Yield the whole report in pieces, each of which ends in a newline."""
        yield from _report(self, chain, kwargs)
    def print(self, *, file=None, chain=True, **kwargs):
        """Write the whole report to a file, or else to sys.stderr."""
        _write(self.format(chain=chain, **kwargs), file)

def _message(summary, show_group, depth, options): ...
def _report(summary, chain, options): ...
def _parse_value_tb(exc, value, tb): ...

def _summarize(exc, value, tb, limit):
    value, tb = _parse_value_tb(exc, value, tb)
    return TracebackException(type(value), value, tb, limit=limit, compact=True)

def format_exception(exc, /, value=_sentinel, tb=_sentinel, limit=None, chain=True, **kwargs):
    """Return the report on an exception, as a list of pieces."""
    return list(_summarize(exc, value, tb, limit).format(chain=chain, **kwargs))

def format_exception_only(exc, /, value=_sentinel, *, show_group=False, **kwargs):
    """Return the message and the notes of an exception, as a list of pieces."""
    return list(_summarize(exc, exc if value is _sentinel else value, None, None).format_exception_only(show_group=show_group, **kwargs))

def print_exception(exc, /, value=_sentinel, tb=_sentinel, limit=None, file=None, chain=True, **kwargs):
    """Write the report on an exception to a file, or else to sys.stderr."""
    _summarize(exc, value, tb, limit).print(file=file, chain=chain, **kwargs)

def format_exc(limit=None, chain=True): return "".join(format_exception(sys.exception(), limit=limit, chain=chain))
def print_exc(limit=None, file=None, chain=True): print_exception(sys.exception(), limit=limit, file=file, chain=chain)
def print_last(limit=None, file=None, chain=True):
    """Write the report on the last exception that nothing caught."""
    ...

def _print_exception_bltin(exc, /): print_exception(exc, limit=BUILTIN_EXCEPTION_LIMIT)
