package schema

import (
	"fmt"
	"strings"
	"testing"
)

// A schema holds for a whole database, so package faults applies the steps to one of its own.

func TestFilesAreNumberedWithoutAGap(t *testing.T) {
	entries, err := files.ReadDir("steps")
	if err != nil || len(entries) == 0 {
		t.Fatalf("got %v, %v", entries, err)
	}
	for i, entry := range entries {
		if prefix := fmt.Sprintf("%03d_", i+1); !strings.HasPrefix(entry.Name(), prefix) {
			t.Errorf("%s would be recorded as step %d", entry.Name(), i+1)
		}
	}
}

func TestWhatAStepCreatesMayExist(t *testing.T) {
	for _, step := range steps() {
		for _, statement := range step.Statements {
			if strings.Contains(statement, "CREATE ") && !strings.Contains(statement, " IF NOT EXISTS ") {
				t.Errorf("step %d cannot run twice: %s", step.Number, statement)
			}
		}
	}
}
