package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/kith/kith/models"
)

// dialogue is one sample of LoCoMo (Maharana et al., Snap Research, CC BY-NC 4.0).
type dialogue struct {
	memories  []models.NewMemory
	questions []question
}

type question struct {
	Text     string   `json:"question"`
	Evidence []string `json:"evidence"` // ids of turns
	Category int      `json:"category"`
}

// categories names LoCoMo's kinds of question. A fifth, adversarial, has no answer to find.
var categories = map[int]string{1: "multi-hop", 2: "temporal", 3: "open-domain", 4: "single-hop"}

type sample struct {
	Conversation map[string]json.RawMessage `json:"conversation"`
	Questions    []question                 `json:"qa"`
}

// readLoCoMo reads the published JSON, keeping the questions whose evidence is in their dialogue.
func readLoCoMo(path string) ([]dialogue, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var samples []sample
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &samples); err != nil {
		return nil, fmt.Errorf("%s is not LoCoMo's JSON in UTF-8: give its locomo10.json (%w)", path, err)
	}
	var dialogues []dialogue
	for i, s := range samples {
		d, err := s.dialogue()
		if err != nil {
			return nil, fmt.Errorf("%s, sample %d: %w", path, i+1, err)
		}
		dialogues = append(dialogues, d)
	}
	if len(dialogues) == 0 {
		return nil, fmt.Errorf("%s has no sample: give LoCoMo's locomo10.json", path)
	}
	return dialogues, nil
}

func (s sample) dialogue() (d dialogue, err error) {
	for n := 1; s.Conversation[fmt.Sprint("session_", n)] != nil; n++ {
		turns, err := s.session(fmt.Sprint("session_", n))
		if err != nil {
			return d, fmt.Errorf("session_%d: %w", n, err)
		}
		d.memories = append(d.memories, turns...)
	}
	for _, q := range s.Questions {
		slices.Sort(q.Evidence)
		q.Evidence = slices.DeleteFunc(slices.Compact(q.Evidence), func(id string) bool {
			return !slices.ContainsFunc(d.memories, func(m models.NewMemory) bool { return m.ID == id })
		})
		if categories[q.Category] != "" && len(q.Evidence) > 0 {
			d.questions = append(d.questions, q)
		}
	}
	if len(d.questions) == 0 {
		return d, errors.New(`no question in "qa" has evidence in "conversation": give LoCoMo's locomo10.json`)
	}
	return d, nil
}

// session returns a memory for each turn. A shared photo is there by its caption.
func (s sample) session(name string) ([]models.NewMemory, error) {
	var turns []struct {
		ID      string `json:"dia_id"`
		Speaker string `json:"speaker"`
		Text    string `json:"text"`
		Caption string `json:"blip_caption"`
	}
	if err := json.Unmarshal(s.Conversation[name], &turns); err != nil {
		return nil, err
	}
	var date string
	if err := json.Unmarshal(s.Conversation[name+"_date_time"], &date); err != nil {
		return nil, fmt.Errorf("it has no %s_date_time: %w", name, err)
	}
	at, err := time.Parse("3:04 pm on 2 January, 2006", date)
	if err != nil {
		return nil, fmt.Errorf("its date %.40q is not written like \"1:56 pm on 8 May, 2023\"", date)
	}

	var memories []models.NewMemory
	for _, t := range turns {
		if t.Caption != "" {
			t.Text += " [photo: " + t.Caption + "]"
		}
		memories = append(memories, models.NewMemory{ID: t.ID, Text: t.Text, Speaker: t.Speaker, Conversation: name, ObservedAt: models.At(at)})
	}
	return memories, nil
}
