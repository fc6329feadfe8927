"""Exceptions: validating records, with failures that pass through a few frames."""


class Invalid(Exception):
    def __init__(self, field: str, reason: str) -> None:
        super().__init__(f"{field}: {reason}")
        self.field = field


class Transaction:
    rolled_back = 0

    def __enter__(self) -> "Transaction":
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: object) -> bool:
        self.rolled_back += kind is not None
        return False


def number(record: dict[str, str], field: str) -> int:
    try:
        return int(record[field])
    except KeyError:
        raise Invalid(field, "missing") from None
    except ValueError as error:
        raise Invalid(field, "not a number") from error


def price(record: dict[str, str], transaction: Transaction) -> int:
    with transaction:
        return number(record, "total") // number(record, "count")


def main() -> None:
    records = [{"total": "90", "count": "3"}, {"total": "90"}, {"total": "x", "count": "1"}, {"total": "5", "count": "0"}]
    transaction, good, bad, seen = Transaction(), 0, 0, 0
    for _ in range(60_000):
        for record in records:
            try:
                good += price(record, transaction)
            except Invalid as error:
                bad += len(error.field)
            except ArithmeticError:
                bad += 1
            finally:
                seen += 1
    print(good, bad, seen, transaction.rolled_back)


main()
