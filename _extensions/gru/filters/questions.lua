-- Questions: options become a lettered list, and all that gives the answer away goes in its box.
local shared = require("shared")
local questions, is = {}, shared.is

-- "A. uno" with one space is prose to Pandoc, so a line that starts with the next letter is cut off.
local function lettered(blocks)
  local items, before = pandoc.List(), pandoc.Blocks({})
  local function add(block)
    if block.t ~= "Para" and block.t ~= "Plain" then return (items[#items] or before):insert(block) end
    local line, starts = pandoc.Inlines({}), true
    local function flush()
      if #line > 0 then (items[#items] or before):insert(pandoc.Plain(line)) end
      line = pandoc.Inlines({})
    end
    for _, inline in ipairs(block.content) do
      if starts and inline.t == "Str" and inline.text:upper():match("^%(?" .. string.char(65 + #items) .. "[.)]$") then
        flush()
        items:insert(pandoc.Blocks({}))
      elseif #line > 0 or inline.t ~= "Space" then
        line:insert(inline)
      end
      starts = inline.t == "SoftBreak" or inline.t == "LineBreak"
    end
    flush()
  end
  for _, block in ipairs(blocks) do
    if block.t == "BulletList" or block.t == "OrderedList" then
      for _, item in ipairs(block.content) do
        local first = item[1] and pandoc.utils.stringify(item[1]):upper() or ""
        if not first:match("^" .. string.char(65 + #items) .. "[.)] ") then items:insert(pandoc.Blocks({})) end
        for _, part in ipairs(item) do add(part) end
      end
    else
      add(block)
    end
  end
  return #items == 0 and blocks or before .. { pandoc.OrderedList(items, pandoc.ListAttributes(1, "UpperAlpha")) }
end

-- What code prints is part of the answer, and so is any result of code that is shown.
local function without_output(cell, held)
  local shown = false
  cell:walk({ CodeBlock = function(code) shown = shown or is(code, "cell-code") end })
  return cell:walk({
    Div = function(div)
      if not (is(div, "cell-output-stdout") or shown and is(div, "cell-output")) then return nil end
      held:insert(div)
      return {}
    end,
  })
end

-- An answer that starts "B." or "A y C." names the right options: "B", "A C".
local function named(content)
  for _, block in ipairs(content) do
    local start = block.t == "Para" and pandoc.utils.stringify(block):match("^[^.):]*") or ""
    local letters = start:gsub(",? [ye] ", " "):gsub(", ", " ")
    if (letters .. " "):gsub("[A-Z] ", "") == "" then return letters end
  end
end

function questions.arrange(slide)
  -- The article folds what follows a prediction's pause, and would otherwise not see it.
  if is(slide.header, "predict") then slide.body = slide.body:walk({ Blocks = require("deck").pauses }) end
  if not is(slide.header, "question") then
    if #shared.boxes(slide.body, "answer") + #shared.boxes(slide.body, "options") == 0 then return end
    slide.header.classes:insert("question")
  end
  local held = pandoc.Blocks({})
  local function answer(content, attr)
    local box = pandoc.Div(shared.inline_footnotes(held .. content), attr or { class = "answer" })
    box.attributes["data-right"] = named(content)
    held = pandoc.Blocks({})
    return box
  end
  slide.body = slide.body:walk({
    traverse = "topdown",
    Div = function(div)
      if is(div, "answer") then return answer(div.content, div.attr), false end
      if is(div, "cell") then return without_output(div, held), false end
      if is(div, "options") then return pandoc.Div(lettered(div.content), div.attr), false end
    end,
  })
  if #held > 0 then slide.body:insert(answer({})) end
end

return questions
