"""The lines of source files, each file read once."""

__all__ = ["getline", "clearcache", "checkcache", "lazycache"]

cache = {}  # for each name, (size, mtime, lines, path), or (a function that returns the source,)

def getline(filename, lineno, module_globals=None):
    """Return a line of a file, or "" if there is no such line."""
    return "".join(getlines(filename, module_globals)[lineno - 1:lineno]) if lineno > 0 else ""

def getlines(filename, module_globals=None):
    """Return the lines of a file."""
    return entry[2] if len(entry := cache.get(filename, ())) > 2 else updatecache(filename, module_globals)

def updatecache(filename, module_globals=None):
    """Read a file again, and return its lines."""
    ...

def lazycache(filename, module_globals):
    """Note that a module's loader can supply a file's source, and report whether it can."""
    ...

def checkcache(filename=None):
    """Forget a file, or each one, if it has changed."""
    ...

def clearcache(): cache.clear()
def _loader_of(name, get_source): return (lambda: get_source(name),)
