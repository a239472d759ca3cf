package config

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/adrg/xdg"

	"github.com/kith/kith/internal/release"
)

func TestSettingsKeepTheirSnapshot(t *testing.T) {
	isolate(t)
	defaults := Default()
	settings := map[string]*release.Schema{}
	for key, field := range defaults.fields() {
		value := reflect.ValueOf(field).Elem()
		schema := &release.Schema{}
		schema.Add(Variable(key), &release.Schema{
			Type:    release.Types{value.Type().String()},
			Default: strings.Replace(fmt.Sprint(value), xdg.Home, "~", 1),
		}, false)
		settings[key] = schema
	}
	present, err := json.Marshal(settings)
	if err != nil {
		t.Fatal(err)
	}
	release.Guard(t, release.Inputs, "testdata/settings.json", present)
}
