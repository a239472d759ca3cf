package fetch

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// showProgress announces a download and, on a terminal, draws how much of it
// has reached dir, until stop is called.
func showProgress(w io.Writer, title string, size int64, dir string) (stop func()) {
	if w == nil {
		return func() {}
	}
	fmt.Fprintf(w, "Fetching %s (%d MB, once)...\n", title, size/1e6)
	if f, ok := w.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) {
		return func() {}
	}

	bar := progressbar.NewOptions64(size,
		progressbar.OptionSetWriter(w),
		progressbar.OptionShowBytes(true),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetElapsedTime(true),
		progressbar.OptionClearOnFinish())
	done := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for tick := time.Tick(200 * time.Millisecond); ; {
			select {
			case <-tick:
				_ = bar.Set64(min(sizeOf(dir), size-1))
			case <-done:
				_ = bar.Finish()
				return
			}
		}
	})
	return func() {
		close(done)
		drawing.Wait()
	}
}
