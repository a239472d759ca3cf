package main

import (
	"context"
	"log/slog"
)

// serverLog logs to standard error, at the level and in the format of the settings.
func (a *app) serverLog() *slog.Logger {
	var level slog.Level
	_ = level.UnmarshalText([]byte(a.settings.Log.Level)) // the settings have been checked
	options := &slog.HandlerOptions{Level: level}
	if a.settings.Log.Format == "json" {
		return slog.New(slog.NewJSONHandler(a.err.w, options))
	}
	return slog.New(slog.NewTextHandler(a.err.w, options))
}

// commandLog tells the person who runs a command of warnings, and of nothing less.
func (a *app) commandLog() *slog.Logger { return slog.New(warnings{a.err}) }

// warnings is a slog.Handler that prints a record's message and values as a notice.
type warnings struct{ out *printer }

func (warnings) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }
func (w warnings) WithAttrs([]slog.Attr) slog.Handler             { return w }
func (w warnings) WithGroup(string) slog.Handler                  { return w }

func (w warnings) Handle(_ context.Context, r slog.Record) error {
	w.out.line("%s %s", w.out.yellow("Warning:"), r.Message)
	for attr := range r.Attrs {
		w.out.line("  %s", attr.Value)
	}
	return nil
}
