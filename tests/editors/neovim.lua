-- Uses the language server as a person would, through Neovim's own client.

local AMBIENT = 'heath/ambient.hpp'
local SETTINGS = 'server/mpmissions/heath/expansion/settings/AIPatrolSettings.json'
local PATIENCE = 20000

local function await(what, condition)
  if not vim.wait(PATIENCE, condition, 10) then
    error(('no %s; the diagnostics are %s'):format(what, vim.inspect(vim.diagnostic.get())), 2)
  end
end

local function expect(actual, expected)
  if not vim.deep_equal(actual, expected) then
    error(('expected %s, and got %s'):format(vim.inspect(expected), vim.inspect(actual)), 2)
  end
end

local function client()
  return (vim.lsp.get_clients or vim.lsp.get_active_clients)()[1]
end

local function edit(path)
  vim.cmd('hide drop ' .. vim.fn.fnameescape(path))
  await('client', function() return client() and client().initialized end)
end

local function go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search('\\V' .. text, 'c') > 0, 'the buffer has no ' .. text)
end

local function type_keys(keys)
  vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(keys, true, false, true), 'nx', false)
end

local function line_has(text)
  return vim.api.nvim_get_current_line():find(text, 1, true) ~= nil
end

local function finding(rule, buffer)
  for _, diagnostic in ipairs(vim.diagnostic.get(buffer or 0)) do
    if (diagnostic.code or diagnostic.user_data.lsp.code) == rule then return diagnostic end
  end
end

-- Returns the text that it underlines.
local function await_finding(rule)
  await(rule, function() return finding(rule) end)
  local found = finding(rule)
  return vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col)
end

local function await_no_finding(rule, buffer)
  await('end of ' .. rule, function() return not finding(rule, buffer) end)
end

local function ask(method)
  local params = vim.lsp.util.make_position_params(0, 'utf-16')
  local _, reply = next(assert(vim.lsp.buf_request_sync(0, 'textDocument/' .. method, params, PATIENCE)))
  return reply.result
end

local function take_quick_fix()
  vim.ui.select = function(items, _, choose) choose(items[1], 1) end
  vim.lsp.buf.code_action()
end

local tests = {}
local function test(name, body) table.insert(tests, { name, body }) end

test('a slip in a header is underlined after astral characters, and its quick fix fixes it', function()
  edit(AMBIENT)
  go_to('maxCircleCount = QUOTE(5')
  type_keys('i/* 🐇é */ <Esc>')
  go_to('meadow')
  type_keys('eas<Esc>')
  expect(await_finding('expr/unknown-variable'), 'meadows')
  take_quick_fix()
  await_no_finding('expr/unknown-variable')
  assert(line_has('/* 🐇é */ maxCircleCount = QUOTE(5 * meadow * ON_LAND'))
end)

test('hovers show a range and an expansion', function()
  edit(AMBIENT)
  go_to('meadow')
  assert(ask('hover').contents.value:find('highest 5', 1, true))
  go_to('ALTITUDES(-5,80)')
  assert(ask('hover').contents.value:find('minAlt = -5; maxAlt = 80', 1, true))
end)

test('definitions lead to an include, a base and a macro', function()
  local function jump(from, to)
    go_to(from)
    vim.lsp.buf.definition()
    await('jump to ' .. to, function() return line_has(to) end)
  end
  edit('heath/config.cpp')
  jump('ambient.hpp', '#define QUOTE')
  jump('FireFly: \\zsHoneyBee', 'class HoneyBee')
  jump('* \\zsBY_DAY', '#define BY_DAY')
end)

test('the outline lists nested classes', function()
  edit(AMBIENT)
  vim.lsp.buf.document_symbol()
  await('outline', function()
    return vim.inspect({ vim.fn.getqflist(), vim.fn.getloclist(0) }):find('[Class] Seagull', 1, true)
  end)
  vim.cmd('cclose | lclose')
end)

test('an edit to a header refreshes its config, and undoing it clears that', function()
  edit('heath/config.cpp')
  local config = vim.api.nvim_get_current_buf()
  go_to('#include')
  type_keys('oclass Moor: AmbientA3 {};<Esc>')
  edit(AMBIENT)
  go_to('AmbientA3')
  type_keys('iOld<Esc>')
  await('unknown base', function() return finding('config/unknown-base', config) end)
  type_keys('hh3x')
  await_no_finding('config/unknown-base', config)
end)

test('a half-typed faction is completed', function()
  edit(SETTINGS)
  go_to('"Faction": "\\zs')
  type_keys('CRai<Esc>')
  vim.o.virtualedit = 'onemore'
  type_keys('$l')
  for _, item in ipairs(ask('completion')) do
    if item.label == 'Raiders' then
      vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), 'utf-16')
    end
  end
  expect(vim.trim(vim.api.nvim_get_current_line()), '"Faction": "Raiders"')
end)

test('a finding across addons is shown, and goes when the requirement is added', function()
  edit('two-addons/addons/fast_ferry/config.cpp')
  expect(await_finding('addon/load-order'), 'maxSpeed')
  go_to('"A3_Boat_F"')
  type_keys('i"harbour_boats", <Esc>')
  await_no_finding('addon/load-order')
end)

test('a file with CR LF and a byte order mark has its columns right', function()
  vim.fn.writefile({ '\239\187\191class A: Lost {};\r', 'class B {};\r' }, 'dos.cpp')
  edit('dos.cpp')
  expect(await_finding('config/unknown-base'), 'Lost')
  type_keys('Goclass C: B {};<CR>class D: Gone {};<Esc>ggdd')
  await('second slip', function() return (finding('config/unknown-base') or {}).lnum == 2 end)
  expect(await_finding('config/unknown-base'), 'Gone')
end)

test('maps and scenarios are checked as they are typed', function()
  edit('halls.map')
  go_to('"worldspawn\\zs"')
  type_keys('x')
  await_finding('map/syntax')
  edit('wildlife.scenario')
  go_to('duration')
  type_keys('lx')
  expect(await_finding('scenario/unknown-key'), 'dration')
end)

local failures = 0
for _, entry in ipairs(tests) do
  local has_passed, fault = pcall(entry[2])
  io.stdout:write(has_passed and 'ok    ' or 'FAIL  ', entry[1], '\n', fault and fault .. '\n' or '')
  failures = failures + (has_passed and 0 or 1)
end
vim.cmd(failures == 0 and 'quitall!' or 'cquit 1')
