-- The little of Quarto's Lua API that the filters call, so that Pandoc alone can run them.
local here = pandoc.path.directory(PANDOC_SCRIPT_FILE)
package.path = here .. "/../../_extensions/gru/filters/?.lua;" .. package.path
local page = pandoc.system.get_working_directory() .. "/" .. PANDOC_STATE.input_files[1]

quarto = {
  project = { offset = page:match("/slides/[^/]*$") and ".." or "." },
  json = {
    decode = function(text)
      return pandoc.json.decode(text, false)
    end,
  },
  doc = {
    input_file = page,
    is_format = function(name)
      return FORMAT == name
    end,
    include_text = function() end,
  },
}

local filters = pandoc.List()
for _, name in ipairs({ "lecture", "fields", "figures", "math", "last" }) do
  local globals = setmetatable({}, { __index = _G })
  local file = package.searchpath(name, package.path)
  filters:extend(assert(loadfile(file, "t", globals))() or { globals })
end
return filters
