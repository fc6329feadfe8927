"""URLs: splitting, joining and quoting."""

from collections import namedtuple
from functools import lru_cache

__all__ = """urlparse urlunparse urljoin urldefrag urlsplit urlunsplit urlencode parse_qs parse_qsl quote quote_plus
    quote_from_bytes unquote unquote_plus unquote_to_bytes DefragResult ParseResult SplitResult DefragResultBytes
    ParseResultBytes SplitResultBytes""".split()

# What each scheme has. A program can add its own. The first in a list is the empty scheme.
uses_relative = " ftp http gopher nntp imap wais file https shttp mms prospero rtsp rtsps rtspu sftp svn svn+ssh ws wss".split(" ")
uses_netloc = (" ftp http gopher nntp telnet imap wais file mms https shttp snews prospero rtsp rtsps rtspu rsync svn svn+ssh"
               " sftp nfs git git+ssh ws wss itms-services").split(" ")
uses_params = " ftp hdl prospero http imap https shttp rtsp rtsps rtspu sip sips mms sftp tel".split(" ")
uses_query = " http wais imap https shttp mms gopher rtsp rtsps rtspu sip sips".split(" ")
uses_fragment = " ftp hdl http gopher news nntp wais https shttp snews file prospero".split(" ")
non_hierarchical = "gopher hdl mailto news telnet wais imap snews sip sips".split(" ")

scheme_chars = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-."
_ALWAYS_SAFE = frozenset(scheme_chars.replace("+", "_~").encode())
_ALWAYS_SAFE_BYTES = bytes(sorted(_ALWAYS_SAFE))
_WHATWG_C0_CONTROL_OR_SPACE = bytes(range(33)).decode()
_UNSAFE_URL_BYTES_TO_REMOVE = ["\t", "\r", "\n"]

class _Later:
    """A class attribute that is a class further down."""
    def __init__(self, name): self.name = name
    def __get__(self, instance, owner=None): ...

class _ResultMixinStr:
    __slots__ = ()
    def encode(self, encoding="ascii", errors="strict"):
        return self._encoded_counterpart(*(part.encode(encoding, errors) for part in self))

class _ResultMixinBytes:
    __slots__ = ()
    def decode(self, encoding="ascii", errors="strict"):
        return self._decoded_counterpart(*(part.decode(encoding, errors) for part in self))

class _NetlocResultMixinBase:
    __slots__ = ()
    __class_getitem__ = classmethod(type(list[int]))
    @property
    def _userinfo(self): ...
    @property
    def _hostinfo(self): ...
    @property
    def username(self): return self._userinfo[0]
    @property
    def password(self): return self._userinfo[1]
    @property
    def hostname(self): ...
    @property
    def port(self): ...

class _NetlocResultMixinStr(_NetlocResultMixinBase, _ResultMixinStr): __slots__ = ()
class _NetlocResultMixinBytes(_NetlocResultMixinBase, _ResultMixinBytes): __slots__ = ()
ResultBase = _NetlocResultMixinStr

_DefragResultBase = namedtuple("DefragResult", "url fragment")
_SplitResultBase = namedtuple("SplitResult", "scheme netloc path query fragment")
_ParseResultBase = namedtuple("ParseResult", "scheme netloc path params query fragment")

class DefragResult(_DefragResultBase, _ResultMixinStr):
    __slots__ = ()
    _encoded_counterpart = _Later("DefragResultBytes")
    def geturl(self): return "#".join(self) if self.fragment else self.url

class DefragResultBytes(_DefragResultBase, _ResultMixinBytes):
    __slots__ = ()
    _decoded_counterpart = DefragResult
    def geturl(self): return b"#".join(self) if self.fragment else self.url

class SplitResult(_SplitResultBase, _NetlocResultMixinStr):
    __slots__ = ()
    _encoded_counterpart = _Later("SplitResultBytes")
    def geturl(self): return urlunsplit(self)

class SplitResultBytes(_SplitResultBase, _NetlocResultMixinBytes):
    __slots__ = ()
    _decoded_counterpart = SplitResult
    def geturl(self): return urlunsplit(self)

class ParseResult(_ParseResultBase, _NetlocResultMixinStr):
    __slots__ = ()
    _encoded_counterpart = _Later("ParseResultBytes")
    def geturl(self): return urlunparse(self)

class ParseResultBytes(_ParseResultBase, _NetlocResultMixinBytes):
    __slots__ = ()
    _decoded_counterpart = ParseResult
    def geturl(self): return urlunparse(self)

@lru_cache(typed=True)
def urlsplit(url, scheme="", allow_fragments=True):
    """Split scheme://netloc/path?query#fragment into its five parts, which stay quoted."""
    ...

def urlparse(url, scheme="", allow_fragments=True):
    """Like urlsplit, but the ;params of the path's last segment are a part of their own."""
    ...

def urlunsplit(components):
    """Join the five parts of urlsplit."""
    ...

def urlunparse(components):
    """Join the six parts of urlparse."""
    ...

def urljoin(base, url, allow_fragments=True):
    """Return where a link to url leads from the page at base."""
    ...

def urldefrag(url):
    """Split a URL into the rest and its fragment."""
    ...

def clear_cache(): urlsplit.cache_clear()
def unwrap(url):
    """Return the URL in <URL:…>."""
    ...

def quote(string, safe="/", encoding=None, errors=None):
    """Write as %XX each byte but letters, digits, those of "_.-~" and those of safe."""
    ...

def quote_plus(string, safe="", encoding=None, errors=None):
    """Like quote, but a space becomes a plus, as in forms."""
    ...

def quote_from_bytes(bs, safe="/"):
    """Like quote, for bytes only."""
    ...

def unquote(string, encoding="utf-8", errors="replace"):
    """Replace each %XX by its byte, and decode those."""
    ...

def unquote_plus(string, encoding="utf-8", errors="replace"):
    """Like unquote, but a plus becomes a space, as in forms."""
    return unquote(string.replace("+", " "), encoding, errors)

def unquote_to_bytes(string):
    """Replace each %XX by its byte, and return bytes."""
    ...

def urlencode(query, doseq=False, safe="", encoding=None, errors=None, quote_via=quote_plus):
    """Make a query of a mapping or of pairs. With doseq, each item of a sequence is a field."""
    ...

def parse_qsl(qs, keep_blank_values=False, strict_parsing=False, encoding="utf-8", errors="replace", max_num_fields=None, separator="&"):
    """Return the fields of a query as a list of (name, value)."""
    ...

def parse_qs(qs, keep_blank_values=False, strict_parsing=False, encoding="utf-8", errors="replace", max_num_fields=None, separator="&"):
    """Return the fields of a query as a dict of lists of values."""
    ...

# The rest is not documented, but urllib.request and packages import it.

class _Quoter(dict):
    def __init__(self, safe): self.safe = _ALWAYS_SAFE.union(safe)
    def __repr__(self): return f"<Quoter {dict(self)!r}>"
    def __missing__(self, b): return self.setdefault(b, chr(b) if b in self.safe else f"%{b:02X}")

def _noop(obj): return obj
def _encode_result(obj, encoding="ascii", errors="strict"): return obj.encode(encoding, errors)
def _decode_args(args, encoding="ascii", errors="strict"): return tuple(x.decode(encoding, errors) if x else "" for x in args)
def _coerce_args(*args): ...
def _checknetloc(netloc): ...
def _splitnetloc(url, start=0): ...
def _splitparams(url): ...
def _to_bytes(url): ...

def _splitattr(url): return (words := url.split(";"))[0], words[1:]
def _splithost(url): ...
def _splitnport(host, defport=-1): ...
def _splitpasswd(user): return _or_none(*user.partition(":"))
def _splitport(host): ...
def _splitquery(url): return _or_none(*url.rpartition("?")) if "?" in url else (url, None)
def _splittag(url): return _or_none(*url.rpartition("#")) if "#" in url else (url, None)
def _splittype(url): ...
def _splituser(host): return _or_none(*host.rpartition("@")[::-1])[::-1]
def _splitvalue(attr): return _or_none(*attr.partition("="))
def _or_none(before, separator, after): return before, after if separator else None

def _deprecate(function, successor):
    def deprecated(*args, **kwargs): ...
    deprecated.__name__ = deprecated.__qualname__ = function.__name__[1:]
    return deprecated

splitattr, splithost, splitnport, splitpasswd, splitport, splitquery, splittag, splittype, splituser = (
    _deprecate(function, "urlparse") for function in
    (_splitattr, _splithost, _splitnport, _splitpasswd, _splitport, _splitquery, _splittag, _splittype, _splituser))
splitvalue, to_bytes = _deprecate(_splitvalue, "parse_qsl"), _deprecate(_to_bytes, None)

def __getattr__(name): ...
