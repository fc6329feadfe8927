package build

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// A replacer puts new files in place of old ones, for all the workers.
//
// Freeing a file's blocks can mean waiting for the disk. That happens when its
// last descriptor is closed, so a replacer holds each old file open, with no
// name, and closes them in batches while the build goes on.
type replacer struct {
	owner, group uint32
	umask        fs.FileMode

	mu      sync.Mutex
	held    []int
	closing chan struct{} // a token for each batch under way
}

const (
	batchSize  = 16
	maxBatches = 12
)

func newReplacer() *replacer {
	var limit unix.Rlimit
	_ = unix.Getrlimit(unix.RLIMIT_NOFILE, &limit) // If this fails, no file is held.
	return &replacer{
		owner: uint32(os.Geteuid()), group: uint32(os.Getegid()), umask: readUmask(),
		closing: make(chan struct{}, min(limit.Cur/8/batchSize, maxBatches)),
	}
}

// readUmask masks everything if it cannot tell. The system call would change the mask to read it.
func readUmask() fs.FileMode {
	umask := fs.ModePerm
	status, _ := os.ReadFile("/proc/self/status")
	_, value, _ := bytes.Cut(status, []byte("Umask:"))
	_, _ = fmt.Sscanf(string(value), "%o", &umask)
	return umask
}

// resemblesNew reports whether old has the owner, mode and links that a file made now with mode would have.
func (r *replacer) resemblesNew(old fs.FileInfo, mode fs.FileMode) bool {
	facts, ok := old.Sys().(*syscall.Stat_t)
	return ok && facts.Nlink == 1 && facts.Uid == r.owner && facts.Gid == r.group && old.Mode() == mode&^r.umask
}

// swap does what renaming from over the existing file to would do, and reports
// whether it could. On ext4 such a rename first sends the new file to the disk,
// which costs more than everything else that a build asks of the system. A
// .pyc that replaces nothing is not sent either, and needs it no more.
func (r *replacer) swap(from, to string) bool {
	if unix.Renameat2(unix.AT_FDCWD, from, unix.AT_FDCWD, to, unix.RENAME_EXCHANGE) != nil {
		return false
	}
	if cap(r.closing) > 0 {
		if old, err := unix.Open(from, unix.O_PATH|unix.O_CLOEXEC, 0); err == nil {
			defer r.hold(old)
		}
	}
	_ = unix.Unlink(from) // The new file is in place, whatever becomes of the old.
	return true
}

func (r *replacer) hold(old int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.held = append(r.held, old); len(r.held) < batchSize {
		return
	}
	r.closing <- struct{}{}
	go func(batch []int) {
		closeAll(batch)
		<-r.closing
	}(r.held)
	r.held = nil
}

// close lets go of every old file. Nothing may be replaced after it.
func (r *replacer) close() {
	closeAll(r.held)
	for range cap(r.closing) {
		r.closing <- struct{}{}
	}
}

func closeAll(descriptors []int) {
	for _, fd := range descriptors {
		_ = unix.Close(fd) // Nothing was written.
	}
}
