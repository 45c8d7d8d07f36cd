-- Splits a `.predict` slide into what the class sees before the first click, and what comes after.
local shared = require("shared")
local prediction, is = {}, shared.is

-- The fragments of these kinds show from the start, and a click changes or removes them.
local SHOWN_AT_FIRST = pandoc.List({ "fade-out", "semi-fade-out", "grow", "shrink", "strike" })

local function waits_for_a_click(element)
  if not is(element, "fragment") then
    return is(element, "answer") or is(element, "incremental")
  end
  return not element.classes:find_if(function(class)
    return SHOWN_AT_FIRST:includes(class) or class:match("^highlight%-")
  end)
end

-- Whether the format or the route decides if this box shows.
local function is_conditional(block)
  local by_format = is(block, "content-visible") or is(block, "content-hidden")
  return by_format or block.t == "Div" and block.attributes.hidden ~= nil
end

-- Returns the blocks that are `shown`, those that are `folded`, and a box for each of the `figures`
-- that the answer completes. What cannot leave its place, such as the end of a sentence or a stage
-- of a figure, is marked for browser/page/folds.css; `in_place` says whether any text is.
local function split(blocks)
  local parts = { folded = pandoc.Blocks({}), figures = pandoc.Blocks({}), in_place = false }
  local function fold(block)
    parts.folded:insert(block)
    return {}, false
  end

  local function visit_box(div)
    if is(div, "prose") or waits_for_a_click(div) then
      return fold(div)
    elseif div.attributes["data-widget"] then -- it has buttons for its stages
      return div, false
    elseif is_conditional(div) then
      local inner = split(div.content)
      local later = inner.folded .. inner.figures
      if #later > 0 then
        fold(pandoc.Div(later, pandoc.Attr("", div.classes, div.attributes)))
      end
      div.content = inner.shown
      parts.in_place = parts.in_place or inner.in_place
      return div, false
    end
  end

  local function visit_paragraph(paragraph)
    if #paragraph.content == 1 and waits_for_a_click(paragraph.content[1]) then
      return fold(paragraph)
    end
  end

  local function visit_inline(inline)
    if waits_for_a_click(inline) then
      inline.classes:insert("after-answer")
      parts.in_place = true
    elseif is(inline, "staged") then
      inline.classes:insert("unsolved")
      -- figures.lua fills this with what a screen reader says of the solved figure, and its data.
      local about = { class = "solved-figure", ["data-address"] = inline.src }
      parts.figures:insert(pandoc.Div(pandoc.Plain(inline.caption), about))
    end
    return inline
  end

  local function visit_figure(figure)
    local content = figure.content[1]
    if content and content.t == "Plain" and waits_for_a_click(content.content[1]) then
      return fold(figure)
    end
  end

  parts.shown = blocks:walk({
    traverse = "topdown",
    Div = visit_box,
    Para = visit_paragraph,
    Figure = visit_figure,
    Span = visit_inline,
    Image = visit_inline,
  })
  return parts
end

-- The prose that opens the slide stays too, since it raises the question.
function prediction.split(body)
  local opening, rest = pandoc.Blocks({}), pandoc.Blocks({})
  local is_opening = true
  for _, block in ipairs(body) do
    is_opening = is_opening and (is(block, "prose") or is_conditional(block))
    if is_opening and is(block, "prose") then
      opening:insert(block)
    else
      rest:insert(block)
    end
  end
  local parts = split(rest)
  parts.shown = opening .. parts.shown
  return parts
end

return prediction
