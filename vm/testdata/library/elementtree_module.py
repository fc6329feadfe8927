import copy, gc, io, warnings, weakref
from _elementtree import Element, ParseError, SubElement, TreeBuilder, XMLParser


def shape(e):
    return e.tag, e.attrib, e.text, [shape(child) for child in e], e.tail


def tags(elements):
    return "".join(e.tag for e in elements)


def attempt(label, action):
    try:
        print(label, "->", action())
    except ParseError as error:
        print(label, "-> ParseError", error, vars(error))
    except Exception as error:
        print(label, "->", type(error).__name__, error)


def parse(document, size=None, **options):
    parser = XMLParser(**options)
    for at in range(0, len(document), size or len(document)):
        parser.feed(document[at : at + (size or len(document))])
    return parser.close()


def family(names="abcdef"):
    parent = Element("p", x="1")
    parent.extend(map(Element, names))
    return parent


print("-- making")
given = {"a": "1"}
print(shape(Element("t", given, b="2")), shape(Element("t", attrib=given, tag="3")), given, Element("t", given).attrib is given)
print(shape(SubElement(Element("p"), "c", given, attrib="4")), shape(Element.__new__(Element)), hasattr(Element, "__iter__"))
e = Element("t")
print(e.get("k"), e.get("k", default=0), e.keys(), e.items(), e.set("k", "v"), e.get("k"), e.keys(), e.items())
for code in """Element();Element("t", None);Element("t", attrib=1);Element("t", {}, 1);SubElement(1, "t");SubElement(e);e.append(1)
e.insert(0, None);e.extend([e, 1]);e.extend(1);e.remove(e);e[6];e[-7];e["a"];e[2**70];e.__setitem__(6, e);e.__setitem__(0, 1)
e.__setitem__(slice(None), 1);e.__setitem__(slice(None, None, 2), [e]);e.__delitem__(6);delattr(e, "text");setattr(e, "attrib", [])
e.makeelement("t", 1);e.__setstate__([]);e.__setstate__({});e.__setstate__({"tag": 1, "_children": [1]});e.get([])
setattr(e, "tag", e) or repr(e);TreeBuilder().end("t");TreeBuilder().start("t", None);XMLParser.__new__(XMLParser).close()
XMLParser()._setevents([], ["x"]);XMLParser(target=1)._setevents([]);XMLParser().feed(1)""".replace("\n", ";").split(";"):
    e = family()
    attempt(code, lambda: eval(code))
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    print(bool(e), bool(e[0]), [w.category.__name__ for w in caught])

print("-- children")
for bounds in (1, 4, None), (2, 2, None), (None, None, -2), (-2, 99, None), (1, None, 3):
    part, replaced, cut = slice(*bounds), family(), family()
    replaced[part] = map(Element, "XYZ"[: len(cut[part])] if part.step else "XY")
    del cut[part]
    print(bounds, tags(family()[part]), tags(replaced), tags(cut))
e = family()
e.insert(-1, Element("I")), e.remove(e[1]), e.extend(e)
e[0] = e[-1]
del e[2]
print(tags(e), tags(reversed(e)), e[1] in e, len(e))
e.clear()
print(shape(e))


class Emptying:
    """Empties e whenever it is used as an index or compared."""

    def __index__(self):
        return e.clear() or 1

    def __eq__(self, other):
        return e.clear() or False


for code in "e[Emptying()]", "e[Emptying():]", "e.__setitem__(slice(Emptying(), 5), [e])", "e.findall('a')", "list(e.iter('a'))":
    e = family()
    e[0].tag = Emptying()
    attempt(code, lambda: (eval(code), len(e)))


class Shouting(Element):
    def __getitem__(self, index):
        return super().__getitem__(index).tag.upper()


e = Shouting("p")
e.extend(family())
e.note = "kept"
print(list(e), e.note, type(copy.copy(e)) is Element)

print("-- searching")
e = parse("<r>1<a>2<b/>3</a>4<b>5</b><a/><c xmlns='u/v.w'>6</c></r>")
print(tags(e.iter()), tags(e.iter("b")), tags(e.iter("*")), list(e.itertext()), list(e[0].itertext()))
print(e.find("b").text, e.find("z"), e.findtext("{u/v.w}c"), e.findtext("z", 0), repr(e[0].findtext("b")), len(e.findall("a")))
for found in e.iter("b"):
    SubElement(found, "b" if len(found.text or "") == 1 else "n")
print(tags(e.iter()))
deep = parse("<a>x" * 50_000 + "</a>" * 50_000)
print(sum(1 for _ in deep.iter()), len("".join(deep.itertext())))

print("-- copying")
e = family("ab")
e.append(e[0])
e.text = ["mutable"]
e.set("y", "2"), e.attrib.pop("x")
print(e.keys(), e.items())
shallow, (twin, attrib) = copy.copy(e), copy.deepcopy((e, e.attrib))
print(shape(twin), twin[0] is twin[2], twin[0] is e[0], twin.text is e.text, twin.attrib is attrib, attrib is e.attrib)
print(shallow[0] is e[0], shallow.attrib is e.attrib, shallow.text is e.text, list(e.__getstate__()))
shallow.__setstate__(e[1].__getstate__())
print(shape(shallow))
e = family()
child, walk = weakref.ref(e[0]), iter(e)
del e
gc.collect()
print(child().tag, len(list(walk)))
del walk
gc.collect()
print(child())

print("-- building")


def aside(*parts):
    return Element("aside", parts=parts)


DOCUMENT = """<?xml version="1.0"?><!DOCTYPE r PUBLIC "p" "s" [<!ENTITY e "<i>é</i>"><!ATTLIST r d CDATA "0">]><!--0-->
<r xmlns:n="u" n:a="1" a="&lt;2">one\r\n<!--c-->two<?p q?>&e;<![CDATA[<3>]]><n:a xmlns:n="v" xmlns="w" n:a="" a=""><a/></n:a><n:a/><a/></r>"""
print(shape(parse(DOCUMENT)))
print([shape(parse(DOCUMENT.encode(), size)) == shape(parse(DOCUMENT)) for size in (1, 2, 7)])
print(shape(XMLParser()._parse_whole(io.BytesIO(DOCUMENT.encode("utf-16")))) == shape(parse(DOCUMENT)), parse(b"<a>\xe9</a>", encoding="latin-1").text)
print(shape(parse(DOCUMENT, target=TreeBuilder(comment_factory=aside, pi_factory=aside, insert_comments=True, insert_pis=True))))


class Node(list):
    text = tail = None

    def __init__(self, tag, attrib):
        self.tag, self.attrib = tag, attrib


print(shape(parse(DOCUMENT, target=TreeBuilder(Node))) == shape(parse(DOCUMENT)))
builder = TreeBuilder()
builder.data("lost"), builder.start("a", {}), builder.data("1"), builder.data("2"), builder.start("b", given), builder.data(3)
print(shape(builder.end("b")), shape(builder.end("a")), builder.close()[0].attrib is given)
attempt("second root", lambda: builder.start("a", {}))

print("-- parsing")


class Recorder(list):
    def __getattr__(self, name):
        return lambda *args: self.append((name, *args)) or self


print(parse(DOCUMENT, target=Recorder()))
parser, queue = XMLParser(target=TreeBuilder(comment_factory=str.upper, pi_factory=max)), []
parser._setevents(queue, ["start", "end", "comment", "pi", "start-ns", "end-ns"])
parser.feed(DOCUMENT)
print([(event, getattr(subject, "tag", subject)) for event, subject in queue])
parser, queue = XMLParser(), []
parser._setevents(queue)
parser.feed("<a><long_name"), parser.feed("/>"), parser.flush()
print([(event, e.tag) for event, e in queue])
parser = XMLParser()
parser.entity["known"] = "!"
parser.feed("<!DOCTYPE a SYSTEM 's'><a>1&known;2</a>")
print(parser.close().text)
attempt("closed", parser.close)
many = "".join(f"<n{i} n{i + 1}='{i}'/>" for i in range(300))
print(all(e.tag == f"{{u}}n{i % 300}" and e.keys() == [f"n{i % 300 + 1}"] for i, e in enumerate(parse(f"<r xmlns='u'>{many * 2}</r>"))))
for bad in (
    "<a>",
    "<a>\n<b></a>",
    "<a>&x;</a>",
    "<a>&#0;</a>",
    "<!DOCTYPE a SYSTEM 's'><a>&x;</a>",
    "<!DOCTYPE a [<!ENTITY x SYSTEM 'f'>]><a>&x;</a>",
    "<a><b xmlns:n='u'><n:c/></b><n:c/></a>",
    "<a b='1' c='2' b='3'/>",
    "<a/><a/>",
    "<a xmlns:n='u' xmlns:m='u'>\n<b n:c='' m:c=''/></a>",
    "<a b='\n&amp'/>",
    "<a b='1><c/></a>",
    "<a b='\x01'/>",
    "<a xmlns:='u'/>",
    "<a :b=''/>",
    "<xml:1/>",
    "<xml:a:b/>",
    "<a>é]]></a>",
    "<a>é\uffff</a>",
):
    attempt(repr(bad), lambda: parse(bad))
