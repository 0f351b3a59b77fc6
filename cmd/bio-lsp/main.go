// Command bio-lsp checks, repairs, converts and scores CoNLL/BIO annotation
// files, and serves them to editors.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
)

// version is set by release builds.
var version string

var commands []func(*app) *cobra.Command

func main() {
	// A closed pipe is then an error that unwinds, and leaves no half-made file.
	signal.Ignore(syscall.SIGPIPE)
	os.Exit(run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	root := &cobra.Command{
		Use:   "bio-lsp",
		Short: "A linter and language server for CoNLL/BIO annotation files",
		Long: "A linter and language server for CoNLL/BIO annotation files.\n\n" +
			"Exit status: 0 clean or done; 1 the data has errors, or was refused for them;\n" +
			"2 wrong usage, bad configuration, or a file that cannot be read or written.",
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("bio-lsp {{.Version}}\n")
	root.SetFlagErrorFunc(func(c *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, c.CommandPath())
	})
	root.AddCommand(
		a.checkCommand(),
		a.convertCommand(),
		a.relabelCommand(),
		a.serveCommand(),
		a.initCommand(),
		a.ruleCommand(),
		a.versionCommand(),
	)
	for _, command := range commands {
		root.AddCommand(command(a))
	}
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	if err := root.ExecuteContext(ctx); err != nil {
		a.fail("", err)
	}
	return a.status
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return info.Main.Version
	}
	return version
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			_, err := fmt.Fprintln(a.stdout, "bio-lsp", buildVersion())
			return err
		},
	}
}
