package vm

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code/marshal"
	"github.com/pyc/pyc/code/target"
)

// TestRunaways runs scripts that would not end, or would take all the memory. Each
// is named for the limit that must stop it, or "any" if that depends on the machine.
func TestRunaways(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/runaways.txtar")
	must(t, err)
	for _, script := range archive.Files {
		t.Run(script.Name, func(t *testing.T) {
			var stderr bytes.Buffer
			command := &Command{
				Code: "SCALE = 1\n" + string(script.Data), Sandbox: &Sandbox{}, Stdout: new(bytes.Buffer), Stderr: &stderr,
				Limits: Limits{Memory: 4 << 20, Time: 40 * time.Millisecond, Output: 64 << 10},
			}
			resource, _, _ := strings.Cut(script.Name, "/")
			want := "pyc: " + resource + " limit of "
			if resource == "any" {
				want = " limit of "
			} else if resource != string(Time) {
				command.Limits.Time = time.Minute
			}
			if status := command.Run(); status != 1 || !strings.Contains(stderr.String(), want) {
				t.Errorf("got status %d and %.300q, want 1 and %q", status, &stderr, want)
			}
		})
	}
}

func TestGarbageIsNotCounted(t *testing.T) {
	must(t, open(t, Config{Limits: Limits{Memory: 4 << 20, Time: Unlimited}}).Exec(t.Context(), `
def holder(data): yield data
class Final:
    def __del__(self): pass
for i in range(300):
    text = 'x' * 200_000
    cycle = [text + 'y']; cycle.append(cycle)
    next(holder(text + 'z'))
    Final().data = text + 'w'
for i in range(30):
    class Passing: data = 'x' * (500_000 + i)`))
}

// A host's calls may have no loop, in which garbage would be collected.
func TestGarbageOfManyCalls(t *testing.T) {
	in := open(t, Config{Limits: Limits{Memory: 2 << 20}})
	must(t, in.Exec(t.Context(), `
import io, sys
class Final:
    def __del__(self): pass
def handle(n):
    Final().data = io.BufferedReader(io.BytesIO(bytes(5000)))
    type('Passing', (), {'data': bytes(5000)})
    sys.intern(str(n) * 2000)`))
	for n := range 1500 {
		must(t, in.Call(t.Context(), nil, "handle", n))
	}
}

func TestCallsCannotCreepPastTheMemoryLimit(t *testing.T) {
	in, n := open(t, Config{Limits: Limits{Memory: 1 << 20}}), 0
	must(t, in.Exec(t.Context(), "kept = []\ndef grow():\n while True: kept.append(bytes(1000))"))
	for range 100 {
		wantLimit(t, in.Call(t.Context(), nil, "grow"), Memory)
	}
	var kept []*Object
	in.t.Limits.Memory = 0
	if must(t, in.Get(t.Context(), &kept, "kept")); len(kept) > 3000 {
		t.Errorf("%d kB are live", len(kept))
	}
	for _, o := range kept {
		o.Release()
	}
	in.t.Limits.Memory = 1 << 20
	must(t, in.Set("kept", nil))
	must(t, in.Eval(t.Context(), &n, "sum(range(10_000))"))
}

func TestTimeCountsFromTheStart(t *testing.T) {
	in := open(t, Config{Limits: Limits{Time: 20 * time.Millisecond}})
	must(t, in.Set("pause", func() {
		for in.isSet.Load() {
			time.Sleep(time.Millisecond)
		}
		time.Sleep(30 * time.Millisecond)
	}))
	must(t, in.Exec(t.Context(), "def f(): pause(); return 1"))
	wantLimit(t, in.Call(t.Context(), nil, "f"), Time)
}

func TestCompilerExpansionOnEveryTarget(t *testing.T) {
	for _, tgt := range target.All() {
		var stderr bytes.Buffer
		command := &Command{
			Code: `compile('"€" * 4096,' * 1500, '', 'exec')`, Target: tgt, Sandbox: &Sandbox{}, Stderr: &stderr, Limits: Limits{Memory: 4 << 20},
		}
		if status := command.Run(); status != 1 || !strings.Contains(stderr.String(), "memory limit") {
			t.Errorf("%s: got status %d and %q", tgt, status, &stderr)
		}
	}
}

func TestLimitsAreForEachCall(t *testing.T) {
	var out bytes.Buffer
	in := open(t, Config{Stdout: &out, Limits: Limits{Steps: 1000, Output: 10, Memory: 1 << 20}})
	for range 5 {
		must(t, in.Exec(t.Context(), "for i in range(600): pass\nprint('12345678')"))
	}
	wantLimit(t, in.Exec(t.Context(), "for i in range(1100): pass"), Steps)
	out.Reset()
	if wantLimit(t, in.Exec(t.Context(), "print('x' * 50)"), Output); out.Len() != 10 {
		t.Errorf("%d bytes were written", out.Len())
	}
	err := in.Exec(t.Context(), "kept = []")
	for i := 0; err == nil && i < 10_000; i++ {
		err = in.Eval(t.Context(), nil, "kept.append(bytes(1000))")
	}
	wantLimit(t, err, Memory)
}

func TestDeniedByDefault(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "file"), nil, 0o600))
	t.Setenv("SECRET", "s")
	in := open(t, Config{})
	must(t, in.Set("dir", dir))
	must(t, in.Exec(t.Context(), "import os, _thread, _signal; assert not os.environ"))
	for src, raises := range map[string]string{
		"open(dir + '/file')": "PermissionError", "open(dir + '/new', 'w')": "PermissionError", "os.listdir(dir)": "PermissionError",
		"os.stat(dir)": "PermissionError", "os.chdir(dir)": "PermissionError", "os.remove(dir + '/file')": "PermissionError",
		"os.getpid()": "PermissionError", "os._exit(3)": "PermissionError", "os.fstat(3)": "OSError",
		"_signal.signal(_signal.SIGINT, print)": "PermissionError", "_thread.start_new_thread(print, ())": "RuntimeError",
	} {
		wantRaised(t, src, in.Exec(t.Context(), src), raises)
	}
	if library.Module("_socket") != nil {
		for _, src := range []string{"import _socket; _socket.socket()", "os.system('true')", "os.pipe()"} {
			wantRaised(t, src, in.Exec(t.Context(), src), "PermissionError")
		}
	}
}

// TestSystemCallsAreDenied aims each call at the test's own folder and descriptor, and looks for any effect.
func TestSystemCallsAreDenied(t *testing.T) {
	if library.Module("_socket") == nil {
		t.Skip("this platform has none of these calls")
	}
	dir := t.TempDir()
	path := filepath.Join(dir, "file")
	must(t, os.WriteFile(path, []byte("secret"), 0o600))
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	must(t, err)
	folder, err := os.Open(dir)
	must(t, err)
	t.Cleanup(func() { _, _ = file.Close(), folder.Close() })
	in := open(t, Config{})
	must(t, errors.Join(in.Set("path", path), in.Set("fd", file.Fd()), in.Set("at", folder.Fd())))
	must(t, in.Exec(t.Context(), `
import os, fcntl, grp, mmap, pwd, select, _socket
assert pwd.getpwall() == grp.getgrall() == []
for call in """
os.open('file', os.O_RDONLY, dir_fd=at); os.stat('file', dir_fd=at); os.stat(fd); os.stat(path, follow_symlinks=False)
os.listdir(at); os.scandir(at); os.mkdir('new', dir_fd=at); os.unlink('file', dir_fd=at); os.readlink('file', dir_fd=at)
os.rename('file', 'new', src_dir_fd=at, dst_dir_fd=at); os.link(path, path + '2'); os.symlink('file', 'new', dir_fd=at)
os.chmod(fd, 0); os.fchmod(fd, 0); os.chmod('file', 0, dir_fd=at); os.chown(path, -1, -1); os.utime(fd); os.mkfifo(path + '2')
os.read(fd, 1); os.pread(fd, 1, 0); os.write(fd, b'x'); os.pwrite(fd, b'x', 0); os.ftruncate(fd, 0); os.truncate(fd, 0)
os.lseek(fd, 1, 0); os.dup(fd); os.close(fd); os.fsync(fd); os.statvfs(path); os.set_blocking(fd, True); open(fd).read()
os.access('file', os.R_OK, dir_fd=at); os.get_inheritable(fd); os.lockf(fd, os.F_TEST, 0); os.uname(); os.getuid(); os.times()
fcntl.fcntl(fd, fcntl.F_GETFL); fcntl.flock(fd, fcntl.LOCK_SH); mmap.mmap(fd, 0); mmap.mmap(-1, 1); select.select([fd], [], [], 0)
_socket.socketpair(); _socket.socket(fileno=fd); _socket.gethostname()
""".replace(';', '\n').split('\n'):
    try:
        if call: eval(call)
    except OSError: continue
    assert not call, call`))
	entries, _ := os.ReadDir(dir)
	data, _ := io.ReadAll(file)
	if info, err := file.Stat(); err != nil || info.Mode() != 0o600 || len(entries) != 1 || string(data) != "secret" {
		t.Errorf("the folder has changed: %v, %v, %q", err, entries, data)
	}
}

func TestFolders(t *testing.T) {
	dir := t.TempDir()
	granted, outside := filepath.Join(dir, "granted"), filepath.Join(dir, "outside")
	must(t, os.Mkdir(granted, 0o700))
	must(t, os.WriteFile(outside, []byte("secret"), 0o600))
	if err := os.Symlink(outside, filepath.Join(granted, "link")); err != nil {
		t.Skip(err)
	}
	for link, target := range map[string]string{"up": "..", "relative": "../outside", "inner": "a/../a/g", "loop": "loop"} {
		must(t, os.Symlink(target, filepath.Join(granted, link)))
	}
	root, err := os.OpenRoot(granted)
	must(t, err)
	t.Cleanup(func() { _ = root.Close() })
	in := open(t, Config{
		Limits:  Limits{Output: 1 << 20},
		Folders: []Folder{{Path: "/rw", Root: root}, {Path: "/ro", FS: root.FS()}, {Path: "/dir", FS: os.DirFS(granted)}},
		Imports: fstest.MapFS{"pkg/__init__.py": {Data: []byte("from .part import n")}, "pkg/part.py": {Data: []byte("n = 7")}},
	})
	must(t, in.Exec(t.Context(), `
import os, pkg
os.makedirs('/rw/a/b'); os.chdir('/rw/a')
with open('b/f', 'w') as f: f.write('text')
os.rename('b/f', 'g'); os.rmdir('b')
assert os.listdir() == ['g'] and open('/ro/a/g').read() == open('/dir/inner').read() == 'text'
assert os.readlink('/dir/up') == '..' and 'n' not in os.listdir('/dir')
unclosed = open('/rw/n', 'w'); unclosed.write(str(pkg.n))`))
	if data, _ := root.ReadFile("n"); string(data) != "7" {
		t.Errorf("an unclosed file holds %q after the call", data)
	}
	for src, raises := range map[string]string{
		"open('/ro/n', 'a')": "PermissionError", "os.remove('/ro/n')": "PermissionError", "os.rename('/ro/n', '/rw/m')": "PermissionError",
		"open('/rw/../outside')": "PermissionError", "open('/rwx')": "PermissionError", "os.listdir('/')": "PermissionError",
		"open('/rw/link')": "OSError", "open('/ro/link')": "OSError", "open('/rw/link', 'w')": "OSError",
		"open('/dir/link')": "OSError", "open('/dir/relative')": "OSError", "open('/dir/up/outside')": "OSError",
		"os.listdir('/dir/up')": "OSError", "os.lstat('/dir/up/outside')": "OSError", "open('/dir/loop')": "OSError",
		"os.symlink('n', '/rw/s')": "PermissionError", "open('/rw/missing')": "FileNotFoundError",
		"os.write(os.open('/ro/n', os.O_RDONLY), b'x')": "OSError",
	} {
		wantRaised(t, src, in.Exec(t.Context(), src), raises)
	}
	for _, src := range []string{
		"open('/rw/big', 'wb').write(bytes(2**21))", "open('/rw/big', 'wb').truncate(2**30)",
		"f = open('/rw/big', 'wb', 0); f.seek(2**30); f.write(b'x')", "for i in range(999): os.mkdir(f'/rw/d{i}')",
	} {
		wantLimit(t, in.Exec(t.Context(), src), Output)
	}
	wantRaised(t, "descriptors", in.Exec(t.Context(), "while True: os.open('/ro/n', os.O_RDONLY)"), "OSError")
}

func TestOnlyPlainFilesOpen(t *testing.T) {
	in := open(t, Config{Folders: []Folder{{Path: "/", FS: fstest.MapFS{"pipe": {Mode: fs.ModeNamedPipe}, "device": {Mode: fs.ModeDevice}}}}})
	for _, name := range []string{"pipe", "device"} {
		wantRaised(t, name, in.Call(t.Context(), nil, "open", name), "PermissionError")
	}
}

func TestCompiledFiles(t *testing.T) {
	for _, tgt := range target.All() {
		module, err := pyc.Compile("m.py", []byte("n = sum(range(4))"), pyc.Options{Target: tgt})
		must(t, err)
		data, err := new(marshal.Writer).AppendFile(nil, marshal.Header{Target: tgt}, module)
		must(t, err)
		program, err := Load(data)
		must(t, err)
		in := open(t, Config{Imports: fstest.MapFS{"m.pyc": {Data: data}}})
		must(t, in.Run(t.Context(), nil, program))
		must(t, in.Exec(t.Context(), "import m; assert m.n == n == 6"))
	}
}

func TestTimeStartsAfresh(t *testing.T) {
	in := open(t, Config{Limits: Limits{Time: 300 * time.Millisecond, Steps: Unlimited}})
	wantLimit(t, in.Exec(t.Context(), "try:\n while True: pass\nfinally: unwound = True"), Time)
	wantRaised(t, "finally", in.Get(t.Context(), nil, "unwound"), "NameError")
	must(t, in.Exec(t.Context(), "sum(range(10_000))"))
}
