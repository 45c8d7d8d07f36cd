-- The bibliography takes as many slides as it needs, so citing one more work never overflows.
local private, shared = require("private"), require("shared")
local references, LIST = {}, { role = "list" }
-- At the size that browser/deck/quarto.css gives them. The space after an entry counts as 0.3 lines.
local LINES, LETTERS_A_LINE = 24, 128

-- Pandoc would take the last work that has the key, and say nothing.
function references.repeated_keys(meta)
  local files = pandoc.utils.type(meta.bibliography) == "List" and meta.bibliography or { meta.bibliography }
  local home, slips, everything = {}, pandoc.Inlines({}), pandoc.read("@*").blocks
  for _, file in ipairs(files) do
    local name = pandoc.path.filename(pandoc.utils.stringify(file))
    for _, work in ipairs(pandoc.utils.references(pandoc.Pandoc({}, { bibliography = file, nocite = everything }))) do
      if home[work.id] then
        local problem = ("the key %s is in %s and again in %s. Rename one"):format(work.id, home[work.id], name)
        slips:insert(shared.slip(problem, "{" .. work.id .. ","))
      end
      home[work.id] = name
    end
  end
  return slips
end

local function works(cited, meta)
  local last = pandoc.utils.citeproc(pandoc.Pandoc({ pandoc.Para(cited) }, meta)).blocks:at(-1)
  return last.t == "Div" and last.content or pandoc.Blocks({})
end

-- A work that only a private part cites is private too.
local function entries(all, meta)
  local blocks = pandoc.Blocks({})
  for _, slide in ipairs(all) do
    local body = slide.body:walk({ Div = function(div) return shared.is(div, "prose") and private.prose(div.content) or nil end })
    blocks:extend(pandoc.Blocks({ slide.header }) .. body .. { pandoc.Div(slide.notes, { class = "notes" }) })
  end
  local cited, openly = shared.citations(blocks), shared.citations(private.without(blocks))
  if #cited == #openly then return works(cited, meta) end
  local public = works(openly, meta)
  return works(cited, meta):map(function(entry)
    return public:find_if(function(other) return other.identifier == entry.identifier end) or private.always({ entry })[1]
  end)
end

-- The slides, with the one that holds the #refs box repeated for each page of references.
function references.spread(all, meta)
  local spread = pandoc.List()
  for _, slide in ipairs(all) do
    spread:insert(slide)
    local box = slide.body:find_if(function(block) return block.t == "Div" and block.identifier == "refs" end)
    if box then box.attr = LIST end
    local page, filled = 1, 0
    for _, entry in ipairs(box and entries(all, meta) or {}) do
      local lines = math.ceil(utf8.len(pandoc.utils.stringify(entry)) / LETTERS_A_LINE) + 0.3
      filled = filled + lines
      if filled > LINES then
        page, filled = page + 1, lines
        local header = slide.header:clone()
        header.attributes["data-continues"] = header.identifier
        header.identifier = header.identifier .. "-" .. page
        spread:insert({ header = header, body = pandoc.Blocks({ pandoc.Div({}, LIST) }), notes = pandoc.Blocks({}) })
        box = spread:at(-1).body[1]
      end
      box.content:insert(entry)
    end
  end
  return spread
end

return references
