-- TeX as it is pasted from LaTeX or written after Quarto's guide, turned into plain formulas.
local shared = require("shared")
local tex = {}

local ENVIRONMENTS = pandoc.List({ "align", "alignat", "equation", "gather" })

local function environment(raw)
  local name = raw.format == "tex" and raw.text:match("^%s*\\begin{(%a+)%*?}")
  if name and ENVIRONMENTS:includes(name) then
    local formula = pandoc.Math("DisplayMath", (raw.text:gsub("\\label%b{}", "")))
    return raw.t == "RawBlock" and pandoc.Para({ formula }) or formula
  end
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
