import ntpath, os, stat
from pathlib import PurePosixPath, PureWindowsPath

from outcomes import attempt

for text in ["", "C:", "c:a/../..", "C:/a//b.tar.gz/", "/a/.", "//host/share", "//host/share/a", "//?/UNC/h/s/a", "//./nul", "./c:a", "é:/a", "a/COM1.txt"]:
    print(ntpath.splitroot(text), ntpath.split(text), ntpath.normpath(text), ntpath.isabs(text), ntpath.isreserved(text), ntpath.join(text, "x"))
    p = PureWindowsPath(text)
    print(repr(p), p.parts, p.suffixes, list(p.parents), p / "/r", p / "c:r", attempt(p.with_name, "n"), attempt(p.as_uri))

p = PureWindowsPath("C:/Users/Ann/File.PY")
print(p == PureWindowsPath(str(p).lower()), p == PurePosixPath(p), attempt(sorted, [p, PurePosixPath()]), p.parents[-2:], attempt(p.parents.__getitem__, 3))
print(p.relative_to("c:/users"), p.relative_to("c:/other", walk_up=True), attempt(p.relative_to, "d:/", walk_up=True))
print([p.match(pattern) for pattern in ("*.py", "*:/*/*/*", "c:/*.py")], p.full_match("c:/**/*.py"), p.match("*.py", case_sensitive=True))
print([PurePosixPath(path).full_match(pattern) for path in ("", "/a", "/a/b", "a") for pattern in ("**", "*", "**/a", "**/b", "a/**")])
print(ntpath.commonpath(["c:/A/b", "C:\\a\\c"]), attempt(ntpath.commonpath, ["c:/", "d:/"]), ntpath.relpath("c:/a/b", "C:/A/c"), ntpath.ismount("c:/"))
os.environ._data.update({b"WORD": b"value", b"USERPROFILE": b"C:\\Users\\ann", b"USERNAME": b"ann"})
print(ntpath.expandvars("%WORD% $WORD ${WORD} '%WORD%' %% $$ %UNSET% %open"), ntpath.expanduser("~/a"), ntpath.expanduser(b"~bob"))
print(stat.filemode(0o104755), stat.S_ISDOOR(0), stat.UF_HIDDEN, stat.SF_DATALESS, stat.FILE_ATTRIBUTE_NO_SCRUB_DATA, attempt(stat.S_IMODE, -1))
