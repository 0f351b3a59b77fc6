package bench

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// commands are run with the input in place of {}.
var commands = []struct {
	name, line string
	oneFile    bool // it takes no folder
}{
	{"check", "check {}", false},
	{"check-concise", "check --format concise {}", false},
	{"check-json", "check --format json {}", false},
	{"fix", "check --fix --format concise -", true},
	{"diff", "check --diff {}", false},
	{"convert", "convert --to bioes --repair begin {}", false},
	{"relabel", "relabel --map PER=PERSON --drop MISC --repair begin {}", false},
	{"score", "score --reference {} {}", true},
	{"stats", "stats {}", false},
	{"show", "show {}", true},
	{"export", "export {}", true},
	{"import", "import --layers combined {}", true},
	{"audit", "audit --format concise {}", false},
}

func BenchmarkCommand(b *testing.B) {
	for _, c := range commands {
		for _, s := range shapes {
			line := c.line
			if !s.faulty {
				line = strings.Replace(line, " --repair begin", "", 1)
			}
			if s.name == "ten-columns" && c.name == "score" {
				line += " --tag-column 2 --reference-column 2"
			}
			b.Run(c.name+"/"+s.name, func(b *testing.B) { timeCommand(b, line, s.file(*largeTokens)) })
		}
		if !c.oneFile {
			b.Run(c.name+"/many-files", func(b *testing.B) { timeCommand(b, c.line, manyFiles()) })
		}
		b.Run(c.name+"/tiny", func(b *testing.B) { timeCommand(b, c.line, shapes[0].file(50)) })
	}
	b.Run("suspects/plain", func(b *testing.B) { timeCommand(b, "audit --suspects 100 {}", shapes[0].file(300_000)) })
	for _, line := range []string{"version", "rule orphan-i", "transitions --scheme bioes --types PER,LOC,ORG"} {
		b.Run(strings.Fields(line)[0], func(b *testing.B) { timeCommand(b, line, shapes[0].file(50)) })
	}
}

// timeCommand reports the wall time, and it and the processor time by byte of input.
func timeCommand(b *testing.B, line, input string) {
	arguments := strings.Fields(line)
	if arguments[0] == "import" {
		exported := input + ".jsonl"
		must(0, os.WriteFile(exported, must(exec.Command(binary(), "export", input).Output()), 0o644))
		input = exported
	}
	for i := range arguments {
		arguments[i] = strings.Replace(arguments[i], "{}", input, 1)
	}
	var size int64
	must(0, filepath.WalkDir(input, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			size += must(entry.Info()).Size()
		}
		return err
	}))
	var processor time.Duration
	for binary(); b.Loop(); {
		command := exec.Command(binary(), arguments...)
		if slices.Contains(arguments, "-") {
			command.Stdin = must(os.Open(input))
		}
		if exit, failed := errors.AsType[*exec.ExitError](command.Run()); failed && (exit.ExitCode() != 1 || arguments[0] != "check") {
			output, _ := exec.Command(binary(), arguments...).CombinedOutput()
			b.Fatalf("%v: %s", exit, output[bytes.LastIndexByte(bytes.TrimSpace(output), '\n')+1:])
		}
		processor += command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(size), "ns/B")
	b.ReportMetric(float64(processor)/float64(b.N)/float64(size), "cpu-ns/B")
}
