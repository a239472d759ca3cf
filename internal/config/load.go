package config

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/adrg/xdg"
	"github.com/go-viper/mapstructure/v2"
	"github.com/hbollon/go-edlib"
	"github.com/spf13/pflag"
	"github.com/spf13/viper"
)

const fileName = "config.yaml"

// Sources says where settings come from, besides the environment.
type Sources struct {
	// File is the settings file, which must exist. If it is "", the file is
	// the first of $KITH_CONFIG, config.yaml in Dir, and UserFile.
	File string
	// Dir is a folder that may hold a config.yaml, or "". Many programs use
	// that name, so one whose keys are mostly not kith's is passed over.
	Dir string
	// Flags maps keys to the flags that set them.
	Flags map[string]*pflag.Flag
}

// UserFile is where a user's settings are looked for.
func UserFile() string { return filepath.Join(xdg.ConfigHome, "kith", fileName) }

// Variable is the environment variable of a key: KITH_HTTP_LISTEN for http.listen.
func Variable(key string) string {
	return "KITH_" + strings.ToUpper(strings.ReplaceAll(key, ".", "_"))
}

// Load reads and checks the settings. An error names the setting and its source.
func Load(s Sources) (Config, error) {
	c := Default()
	fields := c.fields()
	c.File = s.file(fields)
	v, err := read(c.File)
	if err != nil {
		return c, fmt.Errorf("read the settings in %s: %w", c.File, err)
	}
	if unknown := unknownKeys(v, fields); len(unknown) > 0 {
		return c, fmt.Errorf("%s: unknown setting %q: %s", c.File, unknown[0], suggest(unknown[0], fields))
	}

	for _, key := range slices.Sorted(maps.Keys(fields)) {
		v.MustBindEnv(key, Variable(key))
		if flag := s.Flags[key]; flag != nil && flag.Changed {
			v.Set(key, flag.Value.String())
		}
		if value := v.Get(key); value != nil {
			if err := assign(fields[key], value); err != nil {
				return c, fmt.Errorf("%s %w", s.origin(key, c.File), err)
			}
		}
	}
	if p, ok := c.firstProblem(); ok {
		return c, fmt.Errorf("%s %s", s.origin(p.key, c.File), p.rule)
	}
	return c, s.resolvePaths(&c)
}

func (s Sources) file(fields map[string]any) string {
	if s.File != "" {
		return s.File
	}
	if named := os.Getenv("KITH_CONFIG"); named != "" {
		return named
	}
	if local := filepath.Join(s.Dir, fileName); s.Dir != "" && exists(local) {
		// One that cannot be read counts as kith's, so that its error shows.
		if v, err := read(local); err != nil || 2*len(unknownKeys(v, fields)) <= len(v.AllKeys()) {
			return local
		}
	}
	if exists(UserFile()) {
		return UserFile()
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func read(file string) (*viper.Viper, error) {
	v := viper.New()
	if file == "" {
		return v, nil
	}
	v.SetConfigFile(file)
	v.SetConfigType("yaml")
	return v, v.ReadInConfig()
}

// origin names a setting as the user wrote it.
func (s Sources) origin(key, file string) string {
	switch flag := s.Flags[key]; {
	case flag != nil && flag.Changed:
		return "--" + flag.Name
	case os.Getenv(Variable(key)) != "":
		return Variable(key)
	case file != "":
		return key + " in " + file
	}
	return fmt.Sprintf("%s (%s)", key, Variable(key))
}

// resolvePaths makes paths absolute. One from the file is relative to the file.
func (s Sources) resolvePaths(c *Config) (err error) {
	for key, path := range map[string]*string{"data_dir": &c.DataDir, "cache_dir": &c.CacheDir, "ontology": &c.Ontology} {
		if *path == "" {
			continue
		}
		if rest, ok := strings.CutPrefix(*path, "~/"); ok {
			*path = filepath.Join(xdg.Home, rest)
		} else if !filepath.IsAbs(*path) && strings.HasPrefix(s.origin(key, c.File), key) {
			*path = filepath.Join(filepath.Dir(c.File), *path)
		}
		if *path, err = filepath.Abs(*path); err != nil {
			return err
		}
	}
	return nil
}

// fields maps each key, such as "http.listen", to a pointer into c.
func (c *Config) fields() map[string]any {
	fields := map[string]any{}
	var walk func(prefix string, v reflect.Value)
	walk = func(prefix string, v reflect.Value) {
		for field, value := range v.Fields() {
			switch key := prefix + field.Tag.Get("mapstructure"); {
			case value.Kind() == reflect.Struct:
				walk(key+".", value)
			case key != "-":
				fields[key] = value.Addr().Interface()
			}
		}
	}
	walk("", reflect.ValueOf(c).Elem())
	return fields
}

func unknownKeys(v *viper.Viper, fields map[string]any) []string {
	sections := map[string]bool{}
	for key := range fields {
		section, _, _ := strings.Cut(key, ".")
		sections[section] = true
	}
	return slices.DeleteFunc(slices.Sorted(slices.Values(v.AllKeys())), func(key string) bool {
		return fields[key] != nil || sections[key] && v.Get(key) == nil // a section with every line commented out
	})
}

func suggest(unknown string, fields map[string]any) string {
	keys := slices.Sorted(maps.Keys(fields))
	if near, _ := edlib.FuzzySearchThreshold(unknown, keys, 0.6, edlib.Levenshtein); near != "" {
		return "did you mean " + near + "?"
	}
	return "docs/settings.md lists the settings"
}

// assign stores a value from YAML, a variable or a flag in a field.
func assign(field, value any) error {
	text := strings.TrimSpace(fmt.Sprint(value))
	var err error
	var want string
	switch field := field.(type) {
	case *time.Duration:
		want = "a duration such as 90s, 12h or 30d"
		*field, err = parseDuration(text)
	case *int:
		want = "a whole number"
		*field, err = strconv.Atoi(text)
	case *float64:
		want = "a number"
		*field, err = strconv.ParseFloat(text, 64)
	case *bool:
		want = "true or false"
		*field, err = strconv.ParseBool(strings.ToLower(text))
	case *[]string:
		want = "a list"
		if list, ok := value.(string); ok {
			value = strings.Fields(strings.ReplaceAll(list, ",", " "))
		}
		err = mapstructure.Decode(value, field)
	case *string:
		// YAML reads 0123 as a number, which would change a password. It is not echoed.
		if mapstructure.Decode(value, field) != nil {
			return errors.New("must be text: put it in quotes")
		}
	}
	if err != nil {
		return fmt.Errorf("must be %s, not %q", want, text)
	}
	return nil
}

// parseDuration adds days to Go's units.
func parseDuration(text string) (time.Duration, error) {
	days, ok := strings.CutSuffix(text, "d")
	if !ok {
		return time.ParseDuration(text)
	}
	hours, err := time.ParseDuration(days + "h")
	if hours > 100*365*time.Hour {
		return 0, strconv.ErrRange
	}
	return 24 * hours, err
}
