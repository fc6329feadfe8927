# A call of an imported name's attribute is no method call, whatever the name means
# where the call is. Only a comprehension that is inlined in the module hides the import.
import os
import sys as system

os.getcwd()
[os.strip() for os in system.argv]
[lambda: os.strip() for os in system.argv]
os.getcwd()


def parameter(os, other):
    return os.strip(), other.strip(), [system.strip() for system in os]


class Body:
    os = [os.strip() for os in system.argv]
    os.count(1)


def late():
    global json
    import json
    return json.dumps(1), later.call()


import later
