package llm

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	openai "github.com/sashabaranov/go-openai"

	"github.com/kith/kith/internal/text"
)

// failure is a call that failed. Its message names the cause and the way out.
type failure struct {
	message   string
	transient bool
	after     time.Duration
}

func (f *failure) Error() string { return f.message }

var errMalformed = &failure{message: "the LLM's reply is not the JSON that was asked for: if that lasts, set llm.model to a more capable model", transient: true}

// Retry reports whether a call that failed with err may succeed if sent again,
// and how long the server asked to be left alone first, if it did.
func Retry(err error) (after time.Duration, ok bool) {
	if f, is := errors.AsType[*failure](err); is {
		return f.after, f.transient
	}
	return 0, false
}

// explain words a failed call. It quotes the server only if asked to: a refusal may repeat the memory that was sent.
func (c *Client) explain(err error, header http.Header, quote bool) error {
	status, said := statusOf(err)
	if c.config.APIKey != "" {
		said = strings.ReplaceAll(said, c.config.APIKey, "[key]")
	}
	replied := fmt.Sprint("the LLM server replied ", status)
	if quote {
		replied = strings.TrimSpace(replied + " " + text.Printable(clip(said, limits.reasonChars)))
	}
	transport, unreachable := errors.AsType[*url.Error](err)
	switch {
	case errors.Is(err, context.Canceled):
		return err
	case errors.Is(err, context.DeadlineExceeded):
		return &failure{message: fmt.Sprintf("the LLM did not reply within %s: raise llm.timeout, or use a faster model", c.config.Timeout), transient: true}
	case unreachable:
		return &failure{message: fmt.Sprintf("cannot reach the LLM (%v): start its server, or correct llm.base_url", transport.Err), transient: true}
	case status == 0:
		return errMalformed
	case status == http.StatusTooManyRequests, status == http.StatusRequestTimeout, status >= http.StatusInternalServerError:
		return &failure{message: replied + ": it is busy or failing, so try later", transient: true, after: retryAfter(header)}
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return &failure{message: replied + ": check llm.api_key"}
	case status == http.StatusBadRequest, status == http.StatusRequestEntityTooLarge:
		return &failure{message: replied + ": check llm.model, and that its context holds 8,000 tokens"}
	default:
		return &failure{message: replied + ": check llm.model, and llm.base_url, which usually ends in /v1"}
	}
}

// statusOf returns the HTTP status of a refusal and what the server said, or 0 for any other error.
func statusOf(err error) (status int, said string) {
	if e, ok := errors.AsType[*openai.RequestError](err); ok {
		return e.HTTPStatusCode, string(e.Body)
	}
	if e, ok := errors.AsType[*openai.APIError](err); ok {
		return e.HTTPStatusCode, e.Message
	}
	return 0, ""
}

func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if at, err := http.ParseTime(value); err == nil {
		return max(0, time.Until(at))
	}
	return 0
}
