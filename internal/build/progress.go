package build

import (
	"fmt"
	"io"
	"strings"
	"time"
)

// A progressBar is a line of a terminal that is drawn over and over. The usual
// library for one links in net/http, which slows the start of every command.
type progressBar struct {
	out         io.Writer
	done, total int
	drawnAt     time.Time
	width       int // of what is showing
}

const (
	barCells    = 30
	barInterval = 80 * time.Millisecond
)

func (b *progressBar) advance(now time.Time) {
	if b.done++; b.total == 0 || now.Sub(b.drawnAt) < barInterval {
		return
	}
	b.total = max(b.total, b.done) // the tree may have grown since it was counted
	line := fmt.Sprintf("[%-*s] %d/%d", barCells, strings.Repeat("=", barCells*b.done/b.total), b.done, b.total)
	fmt.Fprint(b.out, "\r"+line)
	b.drawnAt, b.width = now, len(line)
}

func (b *progressBar) clear() {
	if b.width > 0 {
		fmt.Fprintf(b.out, "\r%*s\r", b.width, "")
		b.width = 0
	}
}
