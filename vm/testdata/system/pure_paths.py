from pathlib import PurePosixPath as P

from outcomes import attempt

for text in "", "/", "//a", "a//b/./c/", "/a/b.tar.gz", ".rc", "a.", "../x", "/é é":
    p = P(text)
    print(repr(p), p.parts, [p.name, p.stem, p.suffix, p.anchor], p.suffixes, p.parent, list(p.parents), "x" / p / "y")
    print(*map(attempt, [lambda: p.with_name("n"), lambda: p.with_suffix(".s"), lambda: p.with_stem("t"), p.as_uri,
                         lambda: p.relative_to("/a"), lambda: p.relative_to("a/z", walk_up=True), lambda: p.is_relative_to("")]), sep=" | ")
    patterns = "*", "**", "*.g?", "/**/*.gz", "a/**", "**/c", "[!.]?*[cz]", "[a-c]/*", "/*", "[]"
    print([int(p.match(pattern)) for pattern in patterns if p.name], [int(p.full_match(pattern)) for pattern in patterns])
print(sorted([P("a-b"), P("a/b"), P("a")]), P("a") == P("./a"), {P("a"), P("a/")}, P("b") > P("a"), attempt(lambda: P(b"a")))
print(P("A.TXT").match("*.txt", case_sensitive=False), attempt(lambda: P("a").with_suffix("x")), attempt(lambda: P("a").with_name("x/y")))
