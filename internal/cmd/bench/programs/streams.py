"""io: writing a log, reading it back as lines and as blocks, and streams in memory."""

import io
import os


def main() -> None:
    path = os.path.join(os.environ.get("TMPDIR", "/tmp"), f"pyc-bench-{os.getpid()}.log")
    size = 0
    for _ in range(4):
        with open(path, "w", encoding="utf-8") as log:
            for n in range(60_000):
                print(n, "São Paulo" if n % 7 == 0 else "Oslo", "GET /index.html", file=log)
                log.write("  served from the cache\n")
        kept, packed = io.StringIO(), io.BytesIO()
        with open(path, encoding="utf-8") as log:
            for line in log:
                if not line.startswith(" "):
                    kept.write(line)
        with open(path, "rb") as log:
            while block := log.read(100):
                packed.write(block[:20])
        kept.seek(0)
        size += sum(map(len, kept)) + len(packed.getvalue())
    os.remove(path)
    print(size)


main()
