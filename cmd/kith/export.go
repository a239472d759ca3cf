package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
)

func exportCommand(a *app) *cobra.Command {
	var entity, output string
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write a project's whole record as JSON Lines",
		Example: `  kith export --output backup.jsonl
  kith export --entity Maya > maya.jsonl`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			p, err := a.project(cmd.Context())
			if err != nil {
				return err
			}
			// A mistyped name must not pass for a backup.
			held, err := p.Stats(cmd.Context())
			if err != nil {
				return err
			}
			if held.Memories+held.Entities == 0 {
				return fmt.Errorf("project %s holds nothing to export: `kith projects` lists the others", p.Name())
			}
			export := func(w io.Writer) error { return p.Export(cmd.Context(), entity, w) }
			if output == "" || output == "-" {
				return export(a.out.w)
			}
			if err := replaceFile(output, export); err != nil {
				return err
			}
			a.err.line("Exported to %s.", output)
			return nil
		},
	}
	textFlag(cmd, &entity, "entity", "export only this entity's part")
	cmd.Flags().StringVarP(&output, "output", "o", "", "`file` to write, private to you (default: standard output)")
	return cmd
}

// replaceFile leaves an earlier file as it was unless write succeeds.
func replaceFile(path string, write func(io.Writer) error) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not an ordinary file: name one, or leave out --output and redirect", path)
	}
	f, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.partial")
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	if err := errors.Join(write(f), f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}
