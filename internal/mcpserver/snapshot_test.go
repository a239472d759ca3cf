package mcpserver_test

import (
	"encoding/json"
	"testing"

	"github.com/kith/kith/internal/release"
)

func TestToolsKeepToTheirSnapshot(t *testing.T) {
	own := newAgent(t)
	for file, a := range map[string]agent{"testdata/tools.json": own, "testdata/tools-compat.json": own.at("?compat=memory")} {
		present, err := json.MarshalIndent(a.tools(), "", "  ")
		must(t, err)
		release.Guard(t, release.Tools, file, present)
	}
}
