"""copy.deepcopy: snapshots of settings and of a graph of objects."""
import copy
from dataclasses import dataclass


@dataclass
class Server:
    name: str
    ports: list
    active: bool


class Route:
    def __init__(self, start, end):
        self.start, self.end, self.weights = start, end, (1, 2.5, "direct")


class Token:
    def __init__(self, secret):
        self.secret = secret

    def __reduce__(self):
        return Token, (self.secret,), {"uses": [1, 2]}


servers = [Server(f"node{n}", [80, 443, 8000 + n], n % 2 == 0) for n in range(5)]
settings = {"servers": servers, "routes": [Route(a, b) for a, b in zip(servers, servers[1:])], "limits": {"cpu": 2, "tags": ["a", "b"]}, "token": Token(7)}
total = 0
for n in range(3000):
    snapshot = copy.deepcopy(settings)
    snapshot["servers"][n % 5].ports.append(n)
    total += len(snapshot["routes"][0].start.ports) + len(copy.copy(snapshot["limits"]))
print(total)
