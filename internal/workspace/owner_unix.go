//go:build unix

package workspace

import (
	"io"
	"os"
	"syscall"
)

// keepOwner gives the new copy of a file the old one's group and owner, as far
// as the user may, so that colleagues can still write to it.
func keepOwner(replacement io.Writer, path string) {
	file, isFile := replacement.(*os.File)
	if info, err := os.Stat(path); isFile && err == nil {
		if stat, ok := info.Sys().(*syscall.Stat_t); ok {
			_ = file.Chown(-1, int(stat.Gid))
			_ = file.Chown(int(stat.Uid), -1)
		}
	}
}
