import pyexpat

HANDLERS = """StartElement EndElement CharacterData Comment ProcessingInstruction StartCdataSection EndCdataSection XmlDecl
StartNamespaceDecl EndNamespaceDecl StartDoctypeDecl EndDoctypeDecl EntityDecl ElementDecl AttlistDecl NotationDecl SkippedEntity""".split()


def events(document, size):
    parser, seen = pyexpat.ParserCreate(namespace_separator="}"), []
    for name in HANDLERS:
        setattr(parser, name + "Handler", lambda *args, name=name: seen.append((name, *args)))
    for at in range(0, len(document), size):
        parser.Parse(document[at : at + size])
    parser.Parse(b"", True)
    joined = []
    for event in seen:
        if joined and event[0] == joined[-1][0] == "CharacterData":
            event = event[0], joined.pop()[1] + event[1]
        joined.append(event)
    return joined


document = """<?xml version="1.0" encoding="ENCODING"?>
<!DOCTYPE a [
<!ENTITY e "caf&#233; <b/>">
<!ENTITY t "x&#38;#38;y">
<!ELEMENT a (b, (c | d)*, e?)>
<!ATTLIST b kind (p | q) "p" ids NMTOKENS #IMPLIED>
<!NOTATION n PUBLIC "id">
]>
<a xmlns="urn:a" xmlns:o="urn:o" o:k='&t;\t&lt;'>é\r\n&e;<b ids=" u  v "/><![CDATA[<]]]]><!-- c --><?pi data?>&#x1F600;</a>
"""
whole = events(document.replace("ENCODING", "utf-8").encode(), 10000)
print(*whole, sep="\n")
for encoding in "utf-8", "utf-16", "iso-8859-1":
    print(encoding, [events(document.replace("ENCODING", encoding).encode(encoding), size)[1:] == whole[1:] for size in (1, 3, 50)])

laughs = ""
for i in range(9):
    laughs += '<!ENTITY e%d "%s">' % (i + 1, "&e%d;" % i * 10)
for bad in [
    b"", b"<a>", b"<a", b"<a></b>", b"<a/><b/>", b"<a x='1' x='2'/>", b"<a>&no;</a>", b"<a>&#0;</a>", b"<a>\n \x01</a>", b"<a>\xff</a>",
    b"<p:a/>", b"<a x=1/>", b"<a>]]></a>", b"<a><![CDATA[", b" <?xml version='1.0'?><a/>", b"<a><!-- -- --></a>", b"text",
    b"<!DOCTYPE a [<!ENTITY e '&e;'>]><a>&e;</a>", b"<!DOCTYPE a [<!ENTITY e '<b>'>]><a>&e;</a>",
    ("<!DOCTYPE a [<!ENTITY e0 '%s'>%s]><a>&e9;</a>" % ("ha" * 5000, laughs)).encode(),
]:
    try:
        pyexpat.ParserCreate(namespace_separator=" ").Parse(bad, True)
    except pyexpat.ExpatError as error:
        print(error.code, error)
