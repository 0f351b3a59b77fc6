--- Colours the entities on screen from the server's semantic tokens.
---
--- Neovim's own highlighter copies the whole buffer for every response, and its default
--- scheme shows most token types in the colour of plain text.
local M = {}

local namespace = vim.api.nvim_create_namespace('bio-lsp.colours')

--- BioEntity1 and on: true colour and 256-colour index, for a dark and a light background.
local palette = {
  { dark = { '#7dcfff', 117 }, light = { '#005fbf', 25 } },
  { dark = { '#9ee37d', 114 }, light = { '#1a7000', 28 } },
  { dark = { '#ffb86c', 215 }, light = { '#a84a00', 130 } },
  { dark = { '#e0a3ff', 183 }, light = { '#8a1fc2', 91 } },
  { dark = { '#5fe3cf', 80 }, light = { '#00706b', 30 } },
  { dark = { '#f1e05a', 221 }, light = { '#756400', 94 } },
  { dark = { '#ff8fb8', 211 }, light = { '#b8005c', 161 } },
  { dark = { '#9aa5ff', 105 }, light = { '#3d34d1', 57 } },
  { dark = { '#d2b48c', 180 }, light = { '#73452b', 52 } },
  { dark = { '#a8c5b5', 108 }, light = { '#3f5f73', 60 } },
}

local function define_groups()
  for i, colour in ipairs(palette) do
    local shade = colour[vim.o.background]
    -- Through a link, so that the shade can change and a user's own BioEntity group stays.
    vim.api.nvim_set_hl(0, 'BioShade' .. i, { fg = shade[1], ctermfg = shade[2], bold = true })
    vim.api.nvim_set_hl(0, 'BioEntity' .. i, { link = 'BioShade' .. i, default = true })
  end
end

--- Keeps Neovim's own highlighter off this client.
---@param client vim.lsp.Client
function M.take_over(client)
  client.server_capabilities.semanticTokensProvider = nil
end

---@param buffer integer
---@param encoding string
---@param data integer[] five numbers a token, with positions relative to the token before
local function paint(buffer, encoding, data)
  local row, start = 0, 0
  for i = 1, #data, 5 do
    row, start = row + data[i], data[i + 1] + (data[i] == 0 and start or 0)
    local line = vim.api.nvim_buf_get_lines(buffer, row, row + 1, false)[1] or ''
    vim.api.nvim_buf_set_extmark(buffer, namespace, row, vim.str_byteindex(line, encoding, start, false), {
      end_col = vim.str_byteindex(line, encoding, start + data[i + 2], false),
      hl_group = 'BioEntity' .. (data[i + 3] % #palette + 1),
      priority = vim.hl.priorities.semantic_tokens,
    })
  end
end

--- Colours a buffer's visible lines, and a screen on each side so that scrolling shows no gap.
---@param buffer integer
function M.refresh(buffer)
  local client = require('bio-lsp.server').client(buffer)
  if not client or not vim.b[buffer].bio_lsp then
    vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
    return
  end
  local tick = vim.b[buffer].changedtick
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    local margin = vim.api.nvim_win_get_height(window)
    local first = math.max(vim.fn.line('w0', window) - 1 - margin, 0)
    local last = math.min(vim.fn.line('w$', window) + margin, vim.api.nvim_buf_line_count(buffer))
    client:request('textDocument/semanticTokens/range', {
      textDocument = vim.lsp.util.make_text_document_params(buffer),
      range = { start = { line = first, character = 0 }, ['end'] = { line = last, character = 0 } },
    }, function(_, tokens)
      -- After a further change, its status brings another refresh.
      if tokens and vim.api.nvim_buf_is_loaded(buffer) and vim.b[buffer].changedtick == tick then
        vim.api.nvim_buf_clear_namespace(buffer, namespace, first, last)
        paint(buffer, client.offset_encoding, tokens.data)
      end
    end, buffer)
  end
end

---@param group integer
function M.setup(group)
  define_groups()
  vim.api.nvim_create_autocmd({ 'ColorScheme', 'VimEnter' }, { group = group, callback = define_groups })
  vim.api.nvim_create_autocmd('OptionSet', { group = group, pattern = 'background', callback = define_groups })
  vim.api.nvim_create_autocmd({ 'WinScrolled', 'BufWinEnter' }, {
    group = group,
    callback = function()
      for _, window in ipairs(vim.api.nvim_tabpage_list_wins(0)) do
        local buffer = vim.api.nvim_win_get_buf(window)
        if vim.b[buffer].bio_lsp then
          M.refresh(buffer)
        end
      end
    end,
  })
end

return M
