"""Reading and writing of comma-separated values."""

__all__ = """QUOTE_MINIMAL QUOTE_ALL QUOTE_NONNUMERIC QUOTE_NONE QUOTE_STRINGS QUOTE_NOTNULL Error Dialect excel excel_tab
    field_size_limit reader writer register_dialect get_dialect list_dialects Sniffer unregister_dialect DictReader
    DictWriter unix_dialect""".split()
__version__ = "1.0"

_Dialect, _generic = Dialect, classmethod(type(list[int]))
del Reader, Writer

class Dialect:
    """The base of classes whose attributes describe a format."""
    _name, _valid = "", False
    delimiter = quotechar = escapechar = doublequote = skipinitialspace = lineterminator = quoting = None
    def __init__(self): ...
    def _validate(self): ...

class excel(Dialect):
    """The format that Excel writes."""
    delimiter, quotechar, lineterminator = ",", '"', "\r\n"
    doublequote, skipinitialspace, quoting = True, False, QUOTE_MINIMAL

class excel_tab(excel):
    """The format that Excel writes, with tabs."""
    delimiter = "\t"

class unix_dialect(Dialect):
    """Every field quoted, and lines that end in a line feed."""
    delimiter, quotechar, lineterminator = ",", '"', "\n"
    doublequote, skipinitialspace, quoting = True, False, QUOTE_ALL

register_dialect("excel", excel)
register_dialect("excel-tab", excel_tab)
register_dialect("unix", unix_dialect)

class DictReader:
    """Reads each row as a dict. The keys are fieldnames, or else the first row."""
    __class_getitem__ = _generic
    def __init__(self, f, fieldnames=None, restkey=None, restval=None, dialect="excel", *args, **kwds): ...
    def __iter__(self): return self
    def __next__(self): ...
    def _read_names(self): ...
    def _set_names(self, value): self._fieldnames = value
    fieldnames = property(_read_names, _set_names)

class DictWriter:
    """Writes dicts as rows, in the order of fieldnames."""
    __class_getitem__ = _generic
    def __init__(self, f, fieldnames, restval="", extrasaction="raise", dialect="excel", *args, **kwds): ...
    def _dict_to_list(self, rowdict): ...
    def writeheader(self): ...
    def writerow(self, rowdict): ...
    def writerows(self, rowdicts): ...

class Sniffer:
    """Guesses the format of a file from a sample."""
    def __init__(self): self.preferred = list(",\t; :")
    def sniff(self, sample, delimiters=None):
        """Return a Dialect class for the sample. delimiters, if given, are the ones to choose from."""
        ...
    def has_header(self, sample):
        """Guess whether the first row names the columns."""
        ...
