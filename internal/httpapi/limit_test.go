package httpapi_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/kith/kith/internal/kithtest"
	"github.com/kith/kith/internal/server"
	"github.com/kith/kith/models"
)

func oneAtATime(o *server.Options) { o.Settings.HTTP.MaxInFlight = 1 }

// stall holds the project's lock, as another process would, and starts a write that has to wait for it.
func (s site) stall(ctx context.Context, t *testing.T) (written <-chan error, release func()) {
	t.Helper()
	lock, err := s.Store.Lock(t.Context(), s.project.Name(), time.Now().UTC())
	if err != nil {
		t.Fatal(err)
	}
	release = func() { lock.Close(t.Context()) }
	t.Cleanup(release)
	done := make(chan error, 1)
	go func() {
		_, err := s.project.Remember(ctx, models.NewMemory{Text: "Oda lives in Oslo."})
		done <- err
	}()
	s.awaitMetric(t, "kith_http_requests_in_flight 2") // with the one that asks
	return done, release
}

func (s site) awaitMetric(t *testing.T, line string) {
	t.Helper()
	kithtest.Eventually(t, "the metrics have "+line, func() bool { return strings.Contains(s.get(t, "/metrics").WantOK(t), line) })
}

func TestOverloadIsTurnedAway(t *testing.T) {
	s := start(t, oneAtATime)
	written, release := s.stall(t.Context(), t)

	var refused kithtest.Reply
	kithtest.Eventually(t, "the write has taken its place", func() bool {
		refused = s.get(t, "/v1/info")
		return refused.Status != 200
	})
	if refused.WantProblem(t, 429, "try again"); refused.Header.Get("Retry-After") != "1" {
		t.Errorf("got %v", refused.Header)
	}
	s.get(t, "/healthz").WantOK(t)
	s.get(t, "/readyz").WantOK(t)

	release()
	if err := <-written; err != nil {
		t.Fatal(err)
	}
	s.wantMemories(t, 1)
}

func TestAnMCPCallTakesOnePlace(t *testing.T) {
	s := start(t, oneAtATime)
	kithtest.Send(t, "POST", s.URL+"/mcp?project="+s.project.Name(),
		`{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "remember", "arguments": {"text": "Hi.", "role": "user"}}}`,
		"Content-Type: application/json", "Accept: application/json, text/event-stream").WantOK(t)
	s.wantMemories(t, 1)
}

func TestACancelledRequestStops(t *testing.T) {
	s := start(t)
	s.remember(t, models.NewMemory{Text: "Hi."})
	ctx, cancel := context.WithCancel(t.Context())
	written, release := s.stall(ctx, t)
	time.Sleep(300 * time.Millisecond) // it must stop wherever it is, and is by now most likely inside Neo4j

	cancel()
	if err := <-written; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	s.awaitMetric(t, `route="/v1/projects/:project/memories",status="499"} 1`) // while the lock is still held

	release()
	s.remember(t, models.NewMemory{Text: "Bye."})
	s.wantMemories(t, 2)
}
