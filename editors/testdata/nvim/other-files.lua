local user = require('user')

vim.o.expandtab = true
user.open('prose.txt', 'I wrote these notes.\nThey are prose.\n')
local prose = vim.api.nvim_get_current_buf()

for name, filetype in pairs({ ['a.txt'] = 'text', ['a.tsv'] = 'tsv', ['eng.train'] = '', ['a.iob2'] = 'conll' }) do
  user.annotate(name, user.orphaned)
  user.sees({ '3:5 orphan-i' }, user.faults)
  user.equal(filetype, vim.bo.filetype)
  user.press('GoRome<Tab>B-LOC<Esc>')
  user.equal(user.orphaned .. 'Rome\tB-LOC\n', user.text())
end

user.annotate('a.csv', 'word,tag\n' .. user.orphaned:gsub('\t', ','))
user.sees({ '4:5 orphan-i' }, user.faults)
user.equal('csv', vim.bo.filetype)

user.equal({}, vim.lsp.get_clients({ bufnr = prose }))
user.equal(true, vim.bo[prose].expandtab)
user.equal(1, #vim.lsp.get_clients())
