-- Slides as reveal.js shows them. All that follows a title goes in one box, spaced evenly.
local layout, shared, slides, timetable = require("layout"), require("shared"), require("slides"), require("timetable")
local deck, is = {}, shared.is

-- Pandoc sees a pause only directly under a title.
function deck.pauses(blocks)
  local outer, open = pandoc.Blocks({}), nil
  for _, block in ipairs(blocks) do
    if block.t == "Para" and pandoc.utils.stringify(block) == ". . ." then
      open = pandoc.Div({}, { class = "fragment pause" })
      outer:insert(open)
    else
      (open and open.content or outer):insert(block)
    end
  end
  return outer
end

-- Quarto would pin footnotes and asides to the bottom edge, over the toolbar.
local function remarks(body)
  local notes = pandoc.Blocks({})
  body = body:walk({
    Note = function(note)
      local mark = pandoc.Superscript(tostring(#notes + 1))
      notes:insert(pandoc.Para(pandoc.Inlines({ mark, pandoc.Space() }) .. pandoc.utils.blocks_to_inlines(note.content)))
      return mark
    end,
    Div = function(div) return is(div, "aside") and pandoc.Div(div.content, { class = "aside-text" }) or nil end,
    Span = function(span) return is(span, "aside") and pandoc.Span(span.content, { class = "aside-text" }) or nil end,
  })
  return body, #notes > 0 and { pandoc.Div(notes, { class = "aside-text" }) } or {}
end

local function body(slide)
  slides.take(slide, "practice")
  slides.take(slide, "prose")
  local blocks, footnotes = remarks(slide.body)
  return blocks:walk({
    Blocks = deck.pauses,
    Div = function(div)
      if not is(div, "answer") then return nil end
      -- The comment keeps Pandoc from taking a box that starts with a title for a slide.
      div.content, div.attributes.summary = shared.html("<!-- -->") .. div.content, nil
      if not is(div, "fragment") then div.classes:insert("fragment") end
      return div
    end,
  }) .. footnotes
end

function deck.write(all)
  local blocks = pandoc.Blocks({})
  for _, slide in ipairs(all) do
    if slide.header.level == 1 then
      slide.header.classes:insert("divider")
      slide.header.attributes["data-background-color"] = slide.header.attributes["background-color"] or "var(--cover)"
    end
    blocks:insert(slide.header)
    local content = layout.arrange(slide.header, body(slide))
    blocks:extend(shared.html('<div class="slide-body">') .. content .. shared.html("</div>"))
    local _, after_cues = slide.notes:find_if(function(block) return not is(block, "cue") end)
    local summary = pandoc.Para(pandoc.Strong(timetable.summary(slide)))
    if slide.header.level == 2 then slide.notes:insert(after_cues or #slide.notes + 1, summary) end
    if #slide.notes > 0 then blocks:insert(pandoc.Div(slide.notes, { class = "notes" })) end
  end
  return blocks
end

return deck
