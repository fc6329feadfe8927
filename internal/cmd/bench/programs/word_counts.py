"""Dicts and sets: counting words, indexing them and grouping anagrams."""


def make_words(count: int) -> list[str]:
    syllables = ["ka", "lo", "mi", "ren", "to", "su", "ba", "ne", "dor", "il", "ak", "ol"]
    words, state = [], 1
    for _ in range(count):
        state = (state * 1103515245 + 12345) % 2147483648
        words.append("".join([syllables[(state >> shift) % 12] for shift in range(8, 16 + state % 3 * 4, 4)]))
    return words


def analyze(words: list[str]) -> tuple[int, ...]:
    counts: dict[str, int] = {}
    pages: dict[str, set[int]] = {}
    pairs: dict[tuple[str, str], int] = {}
    previous = ""
    for position, word in enumerate(words):
        counts[word] = counts.get(word, 0) + 1
        if word not in pages:
            pages[word] = set()
        pages[word].add(position // 500)
        pairs[previous, word] = pairs.get((previous, word), 0) + 1
        previous = word
    anagrams: dict[str, list[str]] = {}
    for word in counts:
        anagrams.setdefault("".join(sorted(word)), []).append(word)
    common = [word for word, count in counts.items() if count > 40]
    shared = sum(len(pages[a] & pages[b]) for a, b in zip(common, common[1:]))
    return len(counts), len(pairs), len(anagrams), shared


words = make_words(100_000)
for _ in range(6):
    print(analyze(words))
