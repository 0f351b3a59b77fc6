local user = require('user')

user.annotate('a.conll', user.bio)
user.equal('conll', vim.bo.filetype)
user.equal('BIO · 2 entities', user.status())

user.press('ggfBrI')
user.sees({ '1:6 orphan-i' }, user.faults)
user.sees('BIO · 2 entities · 1 error', user.status)

user.act('gra', 'B-PER')
user.sees(user.bio, user.text)
user.sees({}, user.faults)

user.act('2GVgra', 'Tag as LOC')
user.sees((user.bio:gsub('left\tO', 'left\tB-LOC')), user.text)
