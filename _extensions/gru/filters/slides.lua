-- A slide is { header, body, notes, block }, where `block` is the divider that it comes after.
local markup, shared = require("markup"), require("shared")
local slides, FILE = {}, "_build/slides.json"

local function shows_nothing(block)
  return block.t == "RawBlock" and block.format ~= "html" or block.t == "Para" and #block.content == 0 or shared.is(block, "cell") and #block.content == 0
end

-- Quarto would move this cell's output to a slide that has none of the marks of this one.
local function output_apart(cell, meta)
  if not (shared.is(cell, "cell") and #cell.content > 1 and shared.is(cell.content[1], "cell-code")) then return nil end
  if pandoc.utils.stringify(cell.attributes["output-location"] or meta["output-location"] or "") ~= "slide" then return nil end
  local function is_output(block) return shared.is(block, "cell-output") end
  local output = pandoc.Div(cell.content:filter(is_output))
  cell.content = cell.content:filter(function(block) return not is_output(block) end)
  cell.attributes["output-location"] = "default"
  return output
end

local function split(blocks, meta)
  local found, rest, open = pandoc.List(), pandoc.Blocks({}), nil
  for _, block in ipairs(blocks) do
    if block.t == "Header" and block.level <= 2 then
      open = { header = block, body = pandoc.Blocks({}) }
      found:insert(open)
    elseif block.t == "HorizontalRule" then
      open = nil
    elseif block.t == "Div" and shared.is(block, "hidden") and block.identifier:match("^quarto%-") then
      rest:insert(block) -- Quarto's own messages to its later steps
    elseif not shows_nothing(block) then
      if not open then
        open = { header = pandoc.Header(2, {}), body = pandoc.Blocks({}) }
        found:insert(open)
      end
      local output = not shared.is(open.header, "question") and output_apart(block, meta)
      open.body:insert(block)
      if output then
        open = { header = open.header:clone(), body = output.content, follows = open }
        open.header.identifier, open.header.attributes.minutes = open.header.identifier .. "-salida", nil
        found:insert(open)
      end
    end
  end
  return found, rest
end

-- Takes the boxes of this class out of the slide's body, at any depth, and returns their content.
function slides.take(slide, class)
  local taken = pandoc.Blocks({})
  slide.body = slide.body:walk({
    Div = function(div)
      if not shared.is(div, class) then return nil end
      taken:extend(div.content)
      return {}
    end,
  })
  return taken
end

function slides.title(slide)
  return #slide.header.content > 0 and slide.header.content or pandoc.Inlines("(sin título)")
end

-- A cue is for the lecturer alone, wherever she typed it, and she needs it first.
local function take_notes(slide)
  local cues, notes = pandoc.Blocks({}), pandoc.Blocks({})
  for _, block in ipairs(slides.take(slide, "notes")) do (shared.is(block, "cue") and cues or notes):insert(block) end
  local function take(part)
    if not shared.is(part, "cue") then return nil end
    cues:insert(part.t == "Div" and part or pandoc.Div(pandoc.Para(part.content), part.attr))
    return {}
  end
  slide.header, slide.body = slide.header:walk({ Span = take }), slide.body:walk({ Div = take, Span = take })
  return shared.inline_footnotes(cues .. notes)
end

-- Returns the slides, and Quarto's own blocks.
function slides.parse(blocks, meta)
  local found, rest = split(blocks, meta)
  local block
  for number, slide in ipairs(found) do
    if slide.header.level == 1 then block = slide else slide.block = block end
    if slide.header.identifier == "" then slide.header.identifier = "diapositiva-" .. number end
    slide.notes = take_notes(slide)
    for _, part in ipairs({ "header", "body", "notes" }) do slide[part] = markup.tags_as_typed(slide[part]) end
  end
  return found, rest
end

function slides.save(all)
  local boxes = all:map(function(slide)
    return pandoc.Div({ slide.header, pandoc.Div(slide.body), pandoc.Div(slide.notes) })
  end)
  shared.write(FILE, pandoc.write(pandoc.Pandoc(boxes), "json"))
end

function slides.load()
  local stored, all = shared.read(FILE), pandoc.List()
  for k, box in ipairs(stored and pandoc.read(stored, "json").blocks or {}) do
    all[k] = { header = box.content[1], body = box.content[2].content, notes = box.content[3].content }
  end
  return all
end

return slides
