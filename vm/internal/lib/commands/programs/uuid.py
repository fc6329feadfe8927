USAGE = """usage: uuid [-u uuid1 | uuid3 | uuid4 | uuid5] [-n NAMESPACE] [-N NAME]

Print a UUID of a kind (-u, --uuid), by default uuid4. uuid3 and uuid5 need a name (-N, --name),
and a namespace (-n, --namespace) that is a UUID, @dns, @url, @oid or @x500."""

import uuid

makers = {f"uuid{version}": getattr(uuid, f"uuid{version}") for version in "1345"}
namespaces = {f"@{name}": getattr(uuid, f"NAMESPACE_{name.upper()}") for name in ("dns", "url", "oid", "x500")}
options, _ = parse({
    "-u --uuid": makers.__getitem__,
    "-n --namespace": lambda text: namespaces.get(text) or uuid.UUID(text),
    "-N --name": str,
}, 0)
make = options.get("--uuid", uuid.uuid4)
if make in (uuid.uuid1, uuid.uuid4):
    print(make())
elif "--namespace" in options and options.get("--name"):
    print(make(options["--namespace"], options["--name"]))
else:
    refuse(f"Incorrect number of arguments. {make.__name__} requires a namespace and a name.")
