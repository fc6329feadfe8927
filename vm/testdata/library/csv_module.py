import csv


class Lines(list):
    write = list.append


def attempt(function, *args, **options):
    try:
        print(args, options, "->", function(*args, **options))
    except (csv.Error, TypeError, ValueError) as e:
        print(args, options, "->", type(e).__name__, e)


def read(*lines, **options):
    return list(csv.reader(lines, **options))


def write(*fields, **options):
    csv.writer(lines := Lines(), **options).writerow(fields)
    return lines


def sniff(sample, delimiters=None):
    d = csv.Sniffer().sniff(sample, delimiters)
    return d.delimiter, d.quotechar, d.doublequote, d.skipinitialspace, csv.Sniffer().has_header(sample)


attempt(read, 'a,"b,""c""",,é\r\n', "", '"two\n', 'lines"x, y,', '"open')
attempt(read, r'a\,b, "c\"d",e\\', "f\\\n", "g", escapechar="\\", skipinitialspace=True)
attempt(read, "a§'b''c'¶§", delimiter="§", quotechar="'", doublequote=False)
for quoting in range(6):
    attempt(read, '1,"2",,""', quoting=quoting)
    attempt(write, 1, 2.5, "a b", None, "", 'q"', quoting=quoting, escapechar="\\")
    attempt(write, None, quoting=quoting)
attempt(read, '"a"b', strict=True)
attempt(read, '"a', strict=True)
attempt(read, "a\nb")
attempt(read, b"a")
attempt(read, "x", quoting=csv.QUOTE_NONNUMERIC)
attempt(write, "a,b", "c\nd", "e|", [1], lineterminator="|")
attempt(write, 'a"', doublequote=False)
attempt(write, "", "a", delimiter=" ", skipinitialspace=True)
attempt(write, "a", dialect="unix")
for options in {"delimiter": ""}, {"quotechar": 1}, {"quoting": 9}, {"escapechar": ","}, {"delimiter": "\n"}, {"dialect": "none"}:
    attempt(read, **options)

old = csv.field_size_limit(3)
attempt(read, "ééé,abcd")
print(old, csv.field_size_limit(old), csv.list_dialects(), csv.get_dialect("excel-tab").delimiter)

rows = csv.DictReader(["a,b", "1,2", "", "3", "4,5,6"], restkey="more", restval="?")
print(rows.fieldnames, list(rows), rows.line_num, list(csv.DictReader([])))
table = csv.DictWriter(lines := Lines(), iter("ab"), restval="-", delimiter=";")
table.writeheader()
table.writerows([{"a": 1, "b": 2}, {"b": 3}])
print(lines)
try:
    table.writerow({"c": 1})
except ValueError as e:
    print(e)

attempt(sniff, "name;age\nAda;36\nAlan;41\n")
attempt(sniff, "'a', 'b''c', 1\n'd', 'e', 2\n")
attempt(sniff, "1|2+3\n4|5+6\n", "+")
attempt(sniff, "a\nbc\n")
