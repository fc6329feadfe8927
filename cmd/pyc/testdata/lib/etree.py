import io, pickle
import xml.etree.ElementTree as ET

print(ET.Element is not ET._Element_Py)
DOCUMENT = b"<r xmlns:n='u'><!--c--><a k='1'>x<b>y</b></a><?p q?><n:a k='2'/>z</r>"
root = ET.parse(io.BytesIO(DOCUMENT)).getroot()
print(root.findtext("a/b"), root.find("n:a", {"n": "u"}).attrib, len(root.findall("{*}a")), [e.tag for e in root.iterfind(".//*[@k]")])
for protocol in range(2, pickle.HIGHEST_PROTOCOL + 1):
    print(ET.tostring(pickle.loads(pickle.dumps(root, protocol))))
for event, subject in ET.iterparse(io.BytesIO(DOCUMENT), ["end", "comment", "pi", "start-ns"]):
    print(event, ET.tostring(subject) if ET.iselement(subject) else subject)
root = ET.XML(DOCUMENT, ET.XMLParser(target=ET.TreeBuilder(insert_comments=True, insert_pis=True)))
print(list(root.itertext()))
ET.indent(root)
ET.dump(root)
print(ET.canonicalize(DOCUMENT.decode(), with_comments=True))
try:
    ET.XML("<a>\n</b>")
except ET.ParseError as error:
    print(type(error), error.code, error.position, error)
