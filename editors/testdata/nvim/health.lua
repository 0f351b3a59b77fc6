local user = require('user')

local function shows(words)
  user.sees(true, function()
    return user.text():find(words, 1, true) ~= nil
  end)
end

user.annotate('a.conll', user.bio)
vim.cmd('checkhealth bio-lsp')
shows('a.conll: BIO · 2 entities')
assert(not user.text():find('ERROR'), user.text())

vim.cmd('help :BioConvert')
user.equal('bio-lsp.txt', vim.fn.expand('%:t'))

vim.lsp.config('bio_lsp', { cmd = { 'no-such-program' } })
vim.cmd('tabnew')
user.open('b.conll', user.bio)
user.is_told('cannot run no-such-program')
vim.cmd('checkhealth bio-lsp')
shows('cannot run no-such-program')
