"""Wrapping, filling and indenting of text."""

__all__ = ["TextWrapper", "wrap", "fill", "dedent", "indent", "shorten"]

_whitespace = "\t\n\v\f\r "

class _Pattern:
    """A class attribute that is a regular expression, compiled when it is first used."""
    def __set_name__(self, owner, name): self.owner, self.name = owner, name
    def __get__(self, instance, owner=None): ...

class TextWrapper:
    """Breaks a paragraph into lines. Each argument is also an attribute that can be changed."""
    unicode_whitespace_trans = dict.fromkeys(_whitespace.encode(), 32)
    wordsep_re, wordsep_simple_re, sentence_end_re = _Pattern(), _Pattern(), _Pattern()
    def __init__(self, width=70, initial_indent="", subsequent_indent="", expand_tabs=True, replace_whitespace=True,
                 fix_sentence_endings=False, break_long_words=True, drop_whitespace=True, break_on_hyphens=True,
                 tabsize=8, *, max_lines=None, placeholder=" [...]"): ...
    def wrap(self, text):
        """Return the lines of a paragraph, without newlines."""
        ...
    def fill(self, text):
        """Return a paragraph with newlines between its lines."""
        ...
    # Subclasses override these steps.
    def _munge_whitespace(self, text): ...
    def _split(self, text): ...
    def _split_chunks(self, text): ...
    def _fix_sentence_endings(self, chunks): ...
    def _handle_long_word(self, reversed_chunks, cur_line, cur_len, width): ...
    def _wrap_chunks(self, chunks): ...

def wrap(text, width=70, **kwargs):
    """Return the lines of a paragraph. The options are those of TextWrapper."""
    ...

def fill(text, width=70, **kwargs):
    """Return a paragraph with newlines between its lines."""
    ...

def shorten(text, width, **kwargs):
    """Collapse the whitespace of text, and drop words from its end until it fits in width."""
    ...

def dedent(text):
    """Remove the whitespace with which all the lines begin."""
    ...

def indent(text, prefix, predicate=None):
    """Put prefix before each line for which predicate holds, or else each that is not blank."""
    ...
