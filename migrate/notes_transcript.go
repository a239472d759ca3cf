package migrate

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/kith/kith/models"
)

// roles has the names that chat APIs give to kith's roles.
var roles = map[string]models.Role{
	"user": models.RoleUser, "human": models.RoleUser,
	"assistant": models.RoleAssistant, "ai": models.RoleAssistant, "model": models.RoleAssistant, "bot": models.RoleAssistant,
	"tool": models.RoleTool, "function": models.RoleTool,
	"system": models.RoleSystem, "developer": models.RoleSystem,
}

func readTranscript(file string, content []byte) ([]models.NewMemory, error) {
	var (
		messages []models.NewMemory
		faults   []error
		n        int
	)
	_, err := walkJSON(func() io.Reader { return bytes.NewReader(content) }, func(v jsonValue) {
		if v.section != inRecords {
			return
		}
		if n++; v.err != nil {
			faults = append(faults, fmt.Errorf("line %d is not JSON: %w", v.line, v.err))
			return
		}
		message, err := readMessage(fieldsOf(v.value))
		if err != nil {
			faults = append(faults, fmt.Errorf("message %d: %w", n, err))
		} else if message.Text != "" {
			message.Conversation = cmp.Or(message.Conversation, file)
			messages = append(messages, message)
		}
	})
	return messages, errors.Join(append(faults, err)...)
}

// readMessage gives no text for a message that has only images or tool calls.
func readMessage(f fields) (models.NewMemory, error) {
	if inner, ok := f.get("message").(map[string]any); ok { // a log's entry around the message
		for key, v := range inner {
			f.set(key, v)
		}
	}
	if !f.has("content", "parts", "text", "tool_calls") {
		return models.NewMemory{}, errors.New(`it has no content: write {"role": "user", "content": "..."}`)
	}
	var at time.Time
	for _, name := range []string{"observed_at", "created_at", "timestamp", "time"} {
		var err error
		if at, err = parseTime(f.get(name)); err != nil {
			return models.NewMemory{}, fmt.Errorf("%s %w", name, err)
		}
		if !at.IsZero() {
			break
		}
	}
	role := f.peek("role")
	m := models.NewMemory{
		Text:         cmp.Or(spoken(f.get("content")), spoken(f.get("parts")), spoken(f.get("text"))),
		Role:         roles[keyword(role)],
		Speaker:      fitName(f.peek("speaker", "name")),
		Conversation: fitName(f.peek("conversation", "conversation_id", "session_id")),
		ObservedAt:   models.At(at),
	}
	if m.Role == "" { // a transcript between people has their names for roles
		m.Role, m.Speaker = models.RoleUser, cmp.Or(m.Speaker, fitName(role))
	}
	return m, nil
}

// spoken returns the text of a message's content: a string, or parts of which some are text.
func spoken(content any) string {
	switch content := content.(type) {
	case []any:
		var texts []string
		for _, part := range content {
			if s := spoken(part); s != "" {
				texts = append(texts, s)
			}
		}
		return strings.Join(texts, "\n")
	case map[string]any:
		part := fieldsOf(content)
		return cmp.Or(part.peek("text"), spoken(part.get("parts")))
	}
	return scalar(content)
}
