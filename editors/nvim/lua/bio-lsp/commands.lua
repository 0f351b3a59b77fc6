--- The :Bio commands. Each is one request to the server.
local M = {}

local schemes = { 'bio', 'bioes', 'bilou', 'iob1', 'ioe1', 'ioe2', 'bmes', 'bmewo', 'io' }

---@param message string
---@param level? integer
local function tell(message, level)
  vim.notify('bio-lsp: ' .. message, level)
end

--- The client of the current buffer, or nil after saying that there is none.
---@return vim.lsp.Client?
local function attached()
  local client = require('bio-lsp.server').client(0)
  if not client then
    tell('no server is attached to this buffer; see :checkhealth bio-lsp', vim.log.levels.ERROR)
  end
  return client
end

--- Runs one of the server's commands, each of which returns a count.
---@param command string
---@param arguments lsp.LSPAny[]
---@param if_none string what to say when the count is 0
---@param done? fun()
local function execute(command, arguments, if_none, done)
  local client = attached()
  if not client then
    return
  end
  client:request('workspace/executeCommand', { command = 'bio-lsp.' .. command, arguments = arguments }, function(err, count)
    if err then
      local way_out = err.message:find('is lossy', 1, true) and '; :BioConvert! converts anyway' or ''
      tell(err.message .. way_out, vim.log.levels.ERROR)
    elseif count == 0 then
      tell(if_none)
    elseif done then
      done()
    end
  end, 0)
end

---@param call vim.api.keyset.create_user_command.command_args
local function convert(call)
  execute('applyConversion', { vim.uri_from_bufnr(0), call.args, call.bang }, 'no tag changes in ' .. call.args:upper())
end

local function fix_all()
  execute('applyFixAll', { vim.uri_from_bufnr(0) }, 'nothing has a safe fix')
end

---@param call vim.api.keyset.create_user_command.command_args
local function next_entity(call)
  local client = attached()
  if not client then
    return
  end
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding) --[[@as table]]
  params.backwards = call.bang
  -- Waits for the answer, so that the command can be repeated and used in macros.
  local response = client:request_sync('bioLsp/nextEntity', params, 5000, 0)
  if not response or response.err then
    tell(response and response.err.message or 'the server did not answer', vim.log.levels.ERROR)
  elseif not response.result then
    tell('this buffer has no entities')
  else
    local start = response.result.start
    local line = vim.fn.getline(start.line + 1)
    vim.api.nvim_win_set_cursor(0, { start.line + 1, vim.str_byteindex(line, client.offset_encoding, start.character, false) })
  end
end

---@param message string
---@return number
local function rank(message)
  return tonumber(message:match('^suspect (%d+)')) or math.huge
end

---@param call vim.api.keyset.create_user_command.command_args
local function suspects(call)
  execute('listSuspects', { call.count }, 'no label looks suspect', function()
    local found = vim.tbl_filter(function(diagnostic)
      return diagnostic.code == 'suspect-label'
    end, vim.diagnostic.get())
    local items = vim.diagnostic.toqflist(found)
    table.sort(items, function(a, b)
      return rank(a.text) < rank(b.text)
    end)
    vim.fn.setqflist({}, ' ', { title = 'Suspect labels', items = items })
    vim.cmd('botright copen')
  end)
end

local function show_log()
  vim.cmd.split({ vim.fn.fnameescape(vim.lsp.log.get_filename()) })
  vim.cmd('normal! G')
end

function M.setup()
  local command = vim.api.nvim_create_user_command
  command('BioConvert', convert, {
    desc = 'Convert the tags to a scheme; with ! even if entities merge',
    nargs = 1,
    bang = true,
    complete = function(typed)
      return vim.tbl_filter(function(scheme)
        return vim.startswith(scheme, typed:lower())
      end, schemes)
    end,
  })
  command('BioFixAll', fix_all, { desc = 'Make every safe repair' })
  command('BioNextEntity', next_entity, { desc = 'Go to the next entity; with ! the previous', bang = true })
  command('BioSuspects', suspects, { desc = 'List the labels most likely to be wrong', count = 50 })
  command('BioRestart', require('bio-lsp.server').restart, { desc = 'Restart the bio-lsp server' })
  command('BioLog', show_log, { desc = 'Open the log of the language servers' })
end

return M
