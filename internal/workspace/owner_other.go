//go:build !unix

package workspace

import "io"

// keepOwner has nothing to do where a new file inherits its folder's rights.
func keepOwner(io.Writer, string) {}
