"""re: parsing, searching, rewriting and tokenizing the lines of a log."""

import re

lines = [
    f'10.0.{n % 256}.{n % 7} - [2024-05-{n % 28 + 1:02}] "GET /items/{n}?q=a+b HTTP/1.1" {200 + n % 3 * 100} ada{n}@example.org'
    for n in range(5000)
]
log = "\n".join(lines)
entry = re.compile(r'(?P<host>\S+) - \[(?P<date>[^]]+)\] "(?P<verb>[A-Z]+) (?P<path>.*?) HTTP/[\d.]+" (?P<status>\d{3})')
token = re.compile(r"(?P<number>\d+)|(?P<word>[A-Za-z]+)|(?P<space>\s+)|(?P<other>.)")

total = 0
for _ in range(12):
    total += sum(int(entry.match(line)["status"]) for line in lines)
    total += sum(1 for line in lines if re.search(r"(?i)\bitems/\d*7\b", line))
    total += len(re.findall(r"[\w.]+@\w+\.\w+", log)) + len(re.split(r"\s+", log))
    total += len(re.sub(r"(\d{4})-(\d\d)-(\d\d)", r"\3/\2/\1", log))
    total += len(re.sub(r"/\d+", lambda m: m[0][::-1], log))
    total += sum(m.lastgroup == "word" for m in token.finditer(log, 0, 100_000))
print(total)
