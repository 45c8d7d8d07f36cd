-- TeX as it is pasted from LaTeX or written after Quarto's guide, turned into plain formulas.
local reading, shared = require("reading"), require("shared")
local tex = {}

local ENVIRONMENTS = pandoc.List({ "align", "alignat", "equation", "gather" })
local DEFINITIONS = pandoc.List({ "def", "let", "DeclareMathOperator", "newenvironment" })

local function has_an_open_dollar(pattern)
  for line in reading.source():gmatch("[^\n]+") do
    if line:find(pattern) and select(2, line:gsub("\\%$", ""):gsub("%$", "")) % 2 == 1 then
      return true
    end
  end
end

-- Pandoc would drop any other TeX that is in no formula. With no braces, and no dollar left open
-- before it, it is a path or a `\n`.
local function environment(raw)
  local command = raw.format == "tex" and raw.text:match("\\(%a+)")
  if not command or command:match("command$") or DEFINITIONS:includes(command) then
    return nil
  end
  local typed, shown = raw.text:match("%S+"), pandoc.Str(raw.text)
  local literal = typed:gsub("%p", "%%%0")
  if ENVIRONMENTS:includes(raw.text:match("^%s*\\begin{(%a+)%*?}") or "") then
    shown = pandoc.Math("DisplayMath", (raw.text:gsub("\\label%b{}", "")))
  elseif raw.text:find("{") or has_an_open_dollar(literal) then
    shown = shared.slip(typed .. " is in no formula, so it would not show. Is a $ missing?", typed)
  elseif #command > 1 and reading.source():find("%s" .. literal .. "[%s.,;]") then
    shared.warn(typed .. " is in no formula, so it shows as typed.")
  end
  return raw.t == "RawBlock" and pandoc.Para({ shown }) or shown
end

-- Macros that a `hidden` box defines are expanded here, so that every page and the quiz get them.
local function expand_hidden_macros(doc)
  local definitions = pandoc.List()
  doc = doc:walk({
    Div = function(div)
      local before = #definitions
      if shared.is(div, "hidden") and not div.identifier:match("^quarto%-") then
        div:walk({
          Math = function(math)
            definitions:insert(math.text)
          end,
        })
      end
      return #definitions > before and {} or nil
    end,
  })
  local preamble = table.concat(definitions, "\n"):gsub("\n%s*", "\n") .. "\n\n"
  local function expand(math)
    pandoc.read(preamble .. "$$" .. math.text .. "$$", "markdown"):walk({
      Math = function(expanded)
        math.text = expanded.text
      end,
    })
    return math
  end
  return #definitions > 0 and doc:walk({ Math = expand }) or doc
end

function tex.as_formulas(doc)
  return expand_hidden_macros(doc:walk({ RawBlock = environment, RawInline = environment }))
end

return tex
