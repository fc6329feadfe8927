"""Strings: writing log lines, taking them apart, and wrapping and ciphering text."""

LEVELS = ["info", "debug", "warning", "error"]


def log_lines(count: int) -> list[str]:
    return [
        f"2024-{i % 12 + 1:02d}-{i % 28 + 1:02d} [{LEVELS[i % 4].upper()}] user={i * 7919 % 1000} took {i % 977 / 7:.2f}ms"
        for i in range(count)
    ]


def summarize(line: str) -> str:
    date, level, user, _, duration = line.split()
    if not duration.endswith("ms"):
        return ""
    return "%s/%s %s:%d" % (date[5:7], date[:4], level.strip("[]").lower(), int(user.partition("=")[2]))


def rotate(text: str) -> str:
    result = ""
    for char in text:
        if "a" <= char <= "z":
            char = chr((ord(char) - 84) % 26 + 97)
        result += char
    return result


def wrap(words: list[str], width: int) -> list[str]:
    lines, line = [], ""
    for word in words:
        if len(line) + len(word) >= width:
            lines.append(line.rstrip())
            line = ""
        line += word + " "
    return lines


for _ in range(8):
    text = " ".join(summarize(line) for line in log_lines(15_000))
    lines = wrap(text.split(" "), 72)
    print(len(lines), sum(rotate(line).count("r") for line in lines), text.replace("error", "ok").find("ok:999"))
