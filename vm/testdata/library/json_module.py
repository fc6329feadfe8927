import json


def show(call, *args, **kwargs):
    try:
        print(ascii(call(*args, **kwargs)))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))


value = {"b": [1, -2.5, 1e22, 2**70, None, True, (), {}], "a": {"é\n": "\U0001f600\x7f\"\\"}}
for options in {}, {"indent": 2, "sort_keys": True}, {"ensure_ascii": False, "separators": (",", ":")}, {"indent": "\t"}:
    show(json.dumps, value, **options)
    show(json.loads, json.dumps(value, **options))
show(json.dumps, {1: 1, 2.5: 2, None: 3, False: 4})
show(json.dumps, {(): 1, "a": 2}, skipkeys=True)
show(json.dumps, {(): 1})
show(json.dumps, [float("nan"), float("-inf")])
show(json.dumps, float("inf"), allow_nan=False)
show(json.dumps, {1j})
show(json.dumps, [{3}], default=sorted)
cycle = []
cycle.append(cycle)
show(json.dumps, cycle)
show(list, json.JSONEncoder(indent=1).iterencode({"a": [1, [2], {}], "b": "c"}))

for text in (
    ' [0, -0, -0.0, 1E3, 123456789012345678, -1234567890123456789012, NaN, -Infinity] ',
    r'"\ud83d\ude00 \ud83d \u00e9\/\b"', '{"a": 1, "a": 2}', "", "é", '["é", x]', "[1,]", '{"a": 1,\n}', "[1 2]", '{"a" 1}',
    "{1: 2}", '"abc', '"\\q"', '"\\u12"', '"\t"', "01", "1.", "-", "[] []", "\ufeff1", b'"\xc3\xa9"', "[1]".encode("utf-16-le"), None,
):
    show(json.loads, text)
show(json.loads, '"\t"', strict=False)
show(json.loads, '{"a": {"b": 1.5, "c": 2, "d": NaN}}', object_pairs_hook=tuple, parse_float=str, parse_int=float, parse_constant=len)
show(json.loads, '[{"a": 1}]', object_hook=list)
show(json.JSONDecoder().raw_decode, 'é ["é"] rest', 2)
try:
    json.loads('["é",\n  é]')
except json.JSONDecodeError as error:
    print(error.msg, error.pos, error.lineno, error.colno)


class Sets(json.JSONEncoder):
    def default(self, o):
        return sorted(o) if isinstance(o, set) else super().default(o)

    def iterencode(self, o, _one_shot=False):
        return map(str.upper, super().iterencode(o))


class Shouting(json.JSONDecoder):
    def __init__(self):
        super().__init__()
        self.parse_string = lambda *args: (json.decoder.scanstring(*args)[0].upper(), json.decoder.scanstring(*args)[1])
        self.parse_array = lambda *args: (tuple((found := json.decoder.JSONArray(*args))[0]), found[1])
        self.scan_once = json.scanner.py_make_scanner(self)


class File:
    text = ""

    def write(self, text):
        self.text += text

    def read(self):
        return self.text


show(json.dumps, {"a": {2, 1}}, cls=Sets)
show(json.dumps, 1j, cls=Sets)
json.dump({"k": ["v", [1]]}, file := File())
show(json.load, file, cls=Shouting)
json.JSONEncoder.default = lambda self, o: "patched"
show(json.dumps, [1j])
