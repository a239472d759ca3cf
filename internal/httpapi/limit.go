package httpapi

import (
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/sync/semaphore"

	"github.com/kith/kith/models"
)

// bodyBudget bounds the bodies of all requests in flight together.
const bodyBudget = 2 * models.MaxBodyBytes

var errOverloaded = models.Errorf(models.Overloaded, "kith has too much in flight, and did nothing: try again in a second")

// limit refuses what would be one request, or one body, too many. Monitoring always gets through,
// and so does the call that an MCP request makes, which is counted already.
func limit(maxInFlight int) echo.MiddlewareFunc {
	requests, bodies := semaphore.NewWeighted(int64(maxInFlight)), semaphore.NewWeighted(bodyBudget)
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if c.Path() == healthPath || c.Path() == readyPath || c.Path() == metricsPath || c.Request().RemoteAddr == inProcessAddr {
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

// limitReadTime keeps a body that stalls from holding its place for good. huma does the same for its routes.
func limitReadTime(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if c.Request().ContentLength != 0 { // net/http lifts the deadline at the body's end
			if err := http.NewResponseController(c.Response()).SetReadDeadline(time.Now().Add(bodyReadTime)); err != nil {
				return err
			}
		}
		return next(c)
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
