from urllib.parse import *

from outcomes import attempt

for url in ["HTTP://me:s@cret@Host.Example:80/a;x/b;p?q=1#f", " //[FE80::1%Zone]:8/\tp", "mailto:a@b", "a/b:c", "file:///etc", b"ftp://h:/;t", ""]:
    parts = urlparse(url)
    print(parts, parts.username, parts.password, parts.hostname, parts.port, parts.geturl())
    print(urlsplit(url, allow_fragments=False)[2:], urldefrag(url))
for url in ["http://[::1", "http://[1.2.3.4]", "http://[host]", "http://a[::1]", "http://[v.x]", "http://a℀", "//h:x", "//h:65536"]:
    print(attempt(lambda: urlsplit(url).port))
print(attempt(urljoin, "a", b"b"), urlsplit("//h/é").encode("utf-8").decode("utf-8"), urlunsplit(("x", "", "//p", "", "")))
print([urljoin("http://a/b//c/d;p?q", link) for link in ["g", "../g/.", "../../../..", "/./g", "//g", "?y", "#s", ";x", "g:h", "a//b/", ""]])

print(quote("a b/é~*"), quote("é", encoding="latin-1"), quote(b"\xff/", safe=b""), quote_plus("a b+c/", "/"), attempt(quote, 1))
print(attempt(quote, b"x", encoding="utf-8"), quote_from_bytes(bytearray(b"a&")))
print(unquote("%C3%A9é%zz%4%ff"), unquote("%E9", "latin-1"), unquote(b"%41"), unquote_plus("a+%2B"), unquote_to_bytes("é%00%"))
print(urlencode({"a b": "é", 1: None, b"\xff": [1, "x"]}), urlencode([("k", (1, b"/")), ("n", 2)], True, quote_via=quote, safe="/"))
print(attempt(urlencode, "text"))
print(parse_qs("a=1&b=&a=%C3%A9+x&&c"), parse_qsl("a=;b", True, separator=";"), parse_qsl(b"k=%ff"), parse_qs(""))
print(attempt(parse_qsl, "a=1&b", strict_parsing=True), attempt(parse_qs, "a&b", max_num_fields=1), attempt(parse_qs, "a", separator=""))
