local user = require('user')

local broken = user.orphaned:gsub('%.\tO', '.\t0')
user.annotate('a.bio', (broken:gsub('\n', '\r\n')))
user.sees({ '3:5 orphan-i', '5:3 invalid-tag' }, user.faults)

vim.cmd('BioFixAll')
user.sees(user.bio, user.text)
vim.cmd('silent write')
user.equal(user.bio:gsub('\n', '\r\n'), vim.fn.readblob('a.bio'))

vim.cmd('BioFixAll')
user.is_told('nothing has a safe fix')

user.press('u')
user.equal(broken, user.text())
user.sees({ '3:5 orphan-i', '5:3 invalid-tag' }, user.faults)
