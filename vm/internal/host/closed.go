package host

import (
	"io/fs"
	"syscall"
	"time"
)

// Closed is the host that grants only the time. Wrap it to grant more.
var Closed Host = closed{}

type closed struct{}

const (
	errDenied  = syscall.EACCES
	errNotOpen = syscall.EBADF
)

func (closed) Now() time.Time  { return time.Now() }
func (closed) AllowRaw() error { return errDenied }

func (closed) Open(string, int, uint32) (int, error)      { return -1, errDenied }
func (closed) Stat(string, bool) (Stat, error)            { return Stat{}, errDenied }
func (closed) ReadDir(string) ([]fs.DirEntry, error)      { return nil, errDenied }
func (closed) Readlink(string) (string, error)            { return "", errDenied }
func (closed) Access(string, uint32) error                { return errDenied }
func (closed) Mkdir(string, uint32) error                 { return errDenied }
func (closed) Rmdir(string) error                         { return errDenied }
func (closed) Unlink(string) error                        { return errDenied }
func (closed) Rename(_, _ string) error                   { return errDenied }
func (closed) Link(_, _ string) error                     { return errDenied }
func (closed) Symlink(_, _ string) error                  { return errDenied }
func (closed) Chmod(string, uint32) error                 { return errDenied }
func (closed) Chtimes(string, time.Time, time.Time) error { return errDenied }
func (closed) Getwd() (string, error)                     { return "", errDenied }
func (closed) Chdir(string) error                         { return errDenied }

func (closed) Read(int, []byte) (int, error)                          { return 0, errNotOpen }
func (closed) Write(int, []byte) (int, error)                         { return 0, errNotOpen }
func (c closed) Offer(fd int, p []byte, _ time.Duration) (int, error) { return c.Write(fd, p) }
func (closed) Readable(int, time.Duration) bool                       { return true }
func (closed) SeekTo(int, int64, int) (int64, error)                  { return 0, errNotOpen }
func (closed) Truncate(int, int64) error                              { return errNotOpen }
func (closed) Sync(int) error                                         { return errNotOpen }
func (closed) Fstat(int) (Stat, error)                                { return Stat{}, errNotOpen }
func (closed) IsTerminal(int) bool                                    { return false }
func (closed) DescriptorLimit() int                                   { return 0 }
func (closed) Close(int) error                                        { return errNotOpen }

func (closed) Environ() []string        { return nil }
func (closed) Getenv(string) string     { return "" }
func (closed) Setenv(_, _ string) error { return errDenied }
func (closed) Unsetenv(string) error    { return errDenied }
