local user = require('user')

user.annotate('broken.conll', user.orphaned)
vim.cmd('BioConvert bioes')
user.is_told('line 3 has an error')
user.equal(user.orphaned, user.text())

local adjacent = 'York\tB-LOC\nParis\tB-LOC\nand\tO\n'
user.annotate('adjacent.conll', adjacent)
vim.cmd('BioConvert io')
user.is_told(':BioConvert! converts')
user.equal(adjacent, user.text())
vim.cmd('BioConvert! io')
user.sees('York\tI-LOC\nParis\tI-LOC\nand\tO\n', user.text)

vim.cmd('enew | BioFixAll')
user.is_told('no server is attached')
