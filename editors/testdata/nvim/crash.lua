local user = require('user')

user.annotate('eng.train', user.orphaned)
local children = vim.api.nvim_get_proc_children(vim.fn.getpid())
user.equal(1, #children)
vim.uv.kill(children[1], 'sigkill')
user.is_told(':BioRestart')
user.sees('', user.status)

for _ = 1, 2 do -- a server that has stopped, then one that runs
  vim.cmd('BioRestart')
  user.sees('BIO · 2 entities · 1 error', user.status)
  user.sees({ '3:5 orphan-i' }, user.faults)
  user.equal(1, #vim.lsp.get_clients())
end

vim.cmd('BioLog')
user.equal(vim.lsp.log.get_filename(), vim.api.nvim_buf_get_name(0))
