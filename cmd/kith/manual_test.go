//go:build unix

package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^```(sh|console)\n(.*?)^```")
	callsKith = regexp.MustCompile(`(?m)^(\$ )?kith `)
	prompt    = regexp.MustCompile(`(?m)^\$ `)
	randomID  = regexp.MustCompile(`\b([a-z]+)_[0-9a-z]{12}\b`)
)

// manual FILE runs each code block of a Markdown page in which a line starts
// with kith. The output that a console block shows must be among the real
// output's lines, in order, but for ids and spacing.
func followManual(ts *testscript.TestScript, _ bool, args []string) {
	ran := 0
	for _, block := range codeBlock.FindAllStringSubmatch(ts.ReadFile(args[0]), -1) {
		if !callsKith.MatchString(block[2]) {
			continue
		}
		if ran++; block[1] == "sh" {
			shell(ts, block[2])
			continue
		}
		for _, exchange := range prompt.Split(block[2], -1)[1:] {
			command, shown, _ := strings.Cut(exchange, "\n")
			printed := outputLines(shell(ts, command))
			for _, line := range outputLines(shown) {
				i := slices.Index(printed, line)
				if i < 0 {
					ts.Fatalf("%s does not print %q there", command, line)
				}
				printed = printed[i+1:]
			}
		}
	}
	if ran == 0 {
		ts.Fatalf("%s has no kith command", args[0])
	}
}

func shell(ts *testscript.TestScript, script string) (stdout string) {
	err := ts.Exec("sh", "-ec", script)
	if err != nil {
		ts.Fatalf("%s: %v", script, err)
	}
	return ts.ReadFile("stdout")
}

func outputLines(output string) (lines []string) {
	for line := range strings.Lines(randomID.ReplaceAllString(output, "${1}_ID")) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return lines
}
