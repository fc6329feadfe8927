import os.path as p, stat

samples = ["", ".", "/", "//", "///a", "a/", "a//b", "//a/../..", "../a/./b", "/a/b.tar.gz", ".rc", "a.b/c", "..x.y", "a."]
for s in samples:
    print([s], p.normpath(s), p.split(s), p.splitext(s), p.splitroot(s), p.isabs(s), p.join("x", s, "y"), p.basename(s.encode()))
print(p.relpath("/a/b/c", "/a/d"), p.relpath("/a", "/a"), p.commonpath(["/a/b/c", "/a//b/d"]), p.commonprefix(["abc", "abd"]))
for action in lambda: p.join("a", b"b"), lambda: p.commonpath(["/a", "a"]), lambda: p.split(1), lambda: p.relpath(""):
    try:
        action()
    except (TypeError, ValueError) as e:
        print(type(e).__name__, e)
print([stat.filemode(mode) for mode in (0o100644, 0o41777, 0o106711, 0o120000)], stat.S_ISDIR(0o40000), stat.S_IRWXG, stat.S_IWOTH)
