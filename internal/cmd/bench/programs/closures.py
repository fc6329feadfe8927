"""Closures, decorators, keyword arguments and match: routing events to handlers."""


def counted(function):
    def wrapper(*args, **kwargs):
        wrapper.calls += 1
        return function(*args, **kwargs)

    wrapper.calls = 0
    return wrapper


def make_account(balance=0):
    def change(amount, *, fee=0):
        nonlocal balance
        balance += amount - fee
        return balance

    return change


class Transfer:
    __match_args__ = ("source", "target", "amount")

    def __init__(self, source, target, amount=1):
        self.source, self.target, self.amount = source, target, amount


@counted
def handle(event, accounts, fee=0):
    match event:
        case ("deposit", name, amount):
            return accounts[name](amount)
        case {"withdraw": amount, "from": name} if amount > 0:
            return accounts[name](-amount, fee=fee)
        case Transfer(source, target, amount):
            return accounts[source](-amount) + accounts[target](amount)
    return 0


def main():
    names = ["ada", "bo", "cy"]
    accounts = {name: make_account(100) for name in names}
    total = 0
    for i in range(80_000):
        name = names[i % 3]
        events = [("deposit", name, i % 50), {"withdraw": i % 20, "from": name}, Transfer(name, "ada", amount=i % 5), None]
        total += sum(map(lambda event: handle(event, accounts, fee=i & 1), events))
    print(total, handle.calls)


main()
