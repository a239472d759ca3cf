package httpapi

import (
	"io"
	"strings"

	"github.com/labstack/echo/v4"
	"golang.org/x/sync/semaphore"

	"github.com/kith/kith/models"
)

// bodyBudget bounds the bodies of all requests in flight together.
const bodyBudget = 2 * models.MaxBodyBytes

var errOverloaded = models.Errorf(models.Overloaded, "kith has too much in flight, and did nothing: try again in a second")

// limit refuses what would be one request, or one body, too many. Probes always get through.
func limit(maxInFlight int) echo.MiddlewareFunc {
	requests, bodies := semaphore.NewWeighted(int64(maxInFlight)), semaphore.NewWeighted(bodyBudget)
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if c.Path() == healthPath || c.Path() == readyPath {
				return next(c)
			}
			if !requests.TryAcquire(1) {
				return errOverloaded
			}
			defer requests.Release(1)
			if r := c.Request(); !strings.HasSuffix(c.Path(), importPath) { // an import is streamed, and never held whole
				body := &meteredBody{ReadCloser: r.Body, budget: bodies}
				defer func() { bodies.Release(body.held) }()
				r.Body = body
				defer func() { r.Body = body.ReadCloser }() // net/http looks at its type to reuse the connection
			}
			return next(c)
		}
	}
}

// meteredBody takes each byte that it reads from a budget.
type meteredBody struct {
	io.ReadCloser
	budget *semaphore.Weighted
	held   int64
}

func (b *meteredBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if !b.budget.TryAcquire(int64(n)) {
		return 0, errOverloaded
	}
	b.held += int64(n)
	return n, err
}
