"""json: a document of records in both directions, and many small messages."""

import json

records = [
    {"id": n, "name": f"user {n}", "tags": ["new", "café"], "score": n * 1.37, "active": n % 2 == 0, "home": {"city": "Oslo\n", "zip": None}}
    for n in range(2000)
]
size = 0
for _ in range(40):
    text = json.dumps(records)
    size += len(json.loads(text)) + len(json.dumps(records, indent=2, sort_keys=True))
for n in range(100_000):
    size += json.loads(json.dumps({"op": "add", "args": [n, 2]}))["args"][0]
print(size)
