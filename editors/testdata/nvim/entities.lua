local user = require('user')

user.annotate('a.conll', user.bio)
for _, step in ipairs({ { '', 3 }, { '', 1 }, { '!', 3 } }) do
  vim.cmd('BioNextEntity' .. step[1])
  user.equal(step[2], vim.fn.line('.'))
end

--- The colour of the first character of a line, in the default scheme.
local function colour(line)
  local mark = vim.inspect_pos(0, line - 1, 0).extmarks[1]
  return mark and vim.api.nvim_get_hl(0, { name = mark.opts.hl_group, link = false }).fg
end

user.sees(true, function()
  return colour(1) ~= nil
end)
user.equal(nil, colour(2))
user.equal(colour(3), colour(4))
assert(colour(3) and colour(3) ~= colour(1), 'PER and LOC must differ in colour')

local on_dark = colour(1)
vim.o.background = 'light'
vim.api.nvim_exec_autocmds('OptionSet', { pattern = 'background' }) -- not sent during start-up, when this script runs
assert(colour(1) and colour(1) ~= on_dark, 'the colours must follow the background')

user.press('ggfBCO<Esc>')
user.sees(nil, function()
  return colour(1)
end)
