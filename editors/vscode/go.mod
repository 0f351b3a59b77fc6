// Not a Go module: this file keeps `go ./...` out of node_modules.
module vscode
