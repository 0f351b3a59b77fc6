require('bio-lsp').setup()
