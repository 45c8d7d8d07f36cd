-- The blocks' numbers, the agenda and the summary, from the blocks that are in the deck.
local shared, slides = require("shared"), require("slides")
local outline, is = {}, shared.is

-- A card for each part of the class, holding what `entry` gives for each of its blocks.
local function cards(blocks, entry)
  local found, part = pandoc.List(), nil
  for _, block in ipairs(blocks) do
    local name, content = block.header.attributes.part or part, entry(block)
    if content then
      if #found == 0 or name ~= part then
        found:insert(pandoc.Div(name and { pandoc.Para(pandoc.Strong(name)) } or {}, { class = "card" }))
      end
      found[#found].content:insert(pandoc.Div(content, { class = "entry", ["data-with-slide"] = block.header.identifier }))
      part = name
    end
  end
  return pandoc.Div(found, { class = "cards outline" })
end

function outline.fill(all)
  local blocks = all:filter(function(slide)
    return slide.header.level == 1 and not is(slide.header, "unnumbered")
  end)
  for number, block in ipairs(blocks) do
    local title = block.header.content
    if pandoc.utils.stringify(title):match("^Bloque %d+[:.] ") then title = pandoc.Inlines({ table.unpack(title, 5) }) end
    block.heading = pandoc.Para(pandoc.Strong(pandoc.Inlines(number .. ". ") .. title))
    block.goal, block.learnt = slides.take(block, "goal"), slides.take(block, "learnt")
    block.header.content = pandoc.Inlines("Bloque " .. number .. ": ") .. title
  end
  local lists = {
    agenda = cards(blocks, function(block) return pandoc.Blocks({ block.heading }) .. block.goal end),
    summary = cards(blocks, function(block) return #block.learnt > 0 and block.learnt or nil end),
  }
  for name, list in pairs(lists) do list.classes:insert(name) end
  for _, slide in ipairs(all) do
    slide.body = slide.body:walk({ Div = function(div) return #div.content == 0 and lists[div.classes[1]] or nil end })
  end
end

return outline
