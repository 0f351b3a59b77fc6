vim.bo.expandtab = false
vim.bo.softtabstop = 0
vim.bo.tabstop = 16
vim.bo.commentstring = '# %s'
vim.b.undo_ftplugin = 'setlocal expandtab< softtabstop< tabstop< commentstring<'
