// Package llmtest is a fake server of the OpenAI chat API. It serves kith's tests alone.
package llmtest

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	openai "github.com/sashabaranov/go-openai"

	"github.com/kith/kith/internal/llm"
)

// Request is a call that the server got.
type Request struct {
	N             int // 1 for the first
	Authorization string
	Instructions  string // the system message
	Data          string // the user message
	HasSchema     bool
}

// Judging reports whether r asks about a pair, and not for claims.
func (r Request) Judging() bool { return strings.HasPrefix(r.Data, `{"a":`) }

// Reply says how to answer a Request.
type Reply struct {
	Status     int    // by default 200
	Content    string // the model's words or, with another status, the error's
	RetryAfter string
	Hang       bool // until the caller gives up
}

// Judgement is the reply of a model that has judged a pair.
func Judgement(same bool, confidence float64, reason string) Reply {
	return jsonReply(map[string]any{"same": same, "confidence": confidence, "reason": reason})
}

// Claims is the reply of a model that has read a memory.
func Claims(claims ...llm.Claim) Reply {
	return jsonReply(map[string]any{"claims": append([]llm.Claim{}, claims...)})
}

func jsonReply(v any) Reply {
	content, _ := json.Marshal(v)
	return Reply{Content: string(content)}
}

// Server is a running fake.
type Server struct {
	// Config points a client at the server.
	Config llm.Config

	mu       sync.Mutex
	requests []Request
}

// New starts a server that lasts as long as the test. It may call answer concurrently.
func New(t testing.TB, answer func(Request) Reply) *Server {
	s := &Server{}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		var body openai.ChatCompletionRequest
		if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		reply := answer(s.record(r, body))
		if reply.Hang {
			<-r.Context().Done()
			return
		}
		write(w, reply)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.Config = llm.Config{BaseURL: server.URL + "/v1", Model: "fake"}
	return s
}

func (s *Server) record(r *http.Request, body openai.ChatCompletionRequest) Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	req := Request{N: len(s.requests) + 1, Authorization: r.Header.Get("Authorization"), HasSchema: body.ResponseFormat != nil}
	for _, m := range body.Messages {
		if m.Role == openai.ChatMessageRoleSystem {
			req.Instructions = m.Content
		} else {
			req.Data = m.Content
		}
	}
	s.requests = append(s.requests, req)
	return req
}

func write(w http.ResponseWriter, reply Reply) {
	var body any = openai.ChatCompletionResponse{Choices: []openai.ChatCompletionChoice{
		{Message: openai.ChatCompletionMessage{Role: openai.ChatMessageRoleAssistant, Content: reply.Content}},
	}}
	if reply.Status != 0 {
		body = openai.ErrorResponse{Error: &openai.APIError{Message: reply.Content}}
	}
	if reply.RetryAfter != "" {
		w.Header().Set("Retry-After", reply.RetryAfter)
	}
	w.WriteHeader(cmp.Or(reply.Status, http.StatusOK))
	_ = json.NewEncoder(w).Encode(body) // the caller may have given up
}

// Requests returns the calls so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}
