package host

import (
	"errors"
	"time"

	"golang.org/x/sys/unix"
)

// Offer cannot set O_NONBLOCK, which all the processes that share a pipe would see.
// Where the kernel cannot write without waiting, as to a terminal, it is Write.
func (s system) Offer(fd int, p []byte, timeout time.Duration) (int, error) {
	const currentPosition = -1
	attempt := func() (int, error) { return unix.Pwritev2(fd, [][]byte{p}, currentPosition, unix.RWF_NOWAIT) }
	n, err := attempt()
	if errors.Is(err, unix.EAGAIN) {
		if !isReady(fd, unix.POLLOUT, unix.O_RDONLY, timeout) {
			return 0, nil
		}
		n, err = attempt()
	}
	if err != nil {
		return s.Write(fd, p)
	}
	return n, nil
}
