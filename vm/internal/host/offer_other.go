//go:build !linux

package host

import "time"

func (s system) Offer(fd int, p []byte, _ time.Duration) (int, error) { return s.Write(fd, p) }
