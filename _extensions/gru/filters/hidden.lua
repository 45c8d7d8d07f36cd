-- The one rule for what is hidden, in every format. A title with visibility="hidden" or the class
-- `hidden` goes with all that is under it, and so does a box or a span with that class.
local shared = require("shared")
local hidden = {}

-- Quarto passes messages to its own later steps in hidden boxes.
local function is_quartos(element)
  return shared.is(element, "hidden") and element.identifier:match("^quarto%-") ~= nil
end

local function is_hidden_title(header)
  local visibility = header.attributes.visibility or header.attributes["data-visibility"]
  return visibility == "hidden" or shared.is(header, "hidden")
end

-- Quarto's guide puts TeX macros in a hidden box. They, styles and scripts act without showing.
local function acts_unseen(block)
  if block.t == "RawBlock" then
    local element = block.text:match("^%s*<style.-</style>%s*")
      or block.text:match("^%s*<script.-</script>%s*")
    return element == block.text
  end
  local only = block.t == "Para" and #block.content == 1 and block.content[1]
  return only
    and only.t == "Math"
    and (only.text:find("\\def") or only.text:find("command") or only.text:find("\\Declare"))
end

local function empty_box(div)
  if not shared.is(div, "hidden") or is_quartos(div) then
    return nil, not is_quartos(div)
  end
  div.content = div.content:filter(acts_unseen)
  return #div.content > 0 and div or {}, false
end

local function remove_span(span)
  return shared.is(span, "hidden") and {} or nil
end

-- Returns the document, and the set of the ids of the titles that went.
function hidden.remove(doc)
  local ids = {}

  local function remove_sections(blocks)
    local shown = pandoc.Blocks({})
    local level = nil -- of the hidden title that these blocks are under
    for _, block in ipairs(blocks) do
      if block.t == "Header" and (not level or block.level <= level) then
        level = is_hidden_title(block) and block.level or nil
      end
      if not level or is_quartos(block) then
        shown:insert(block)
      elseif block.t == "Header" then
        ids[block.identifier] = true
      end
    end
    return #shown < #blocks and shown or nil
  end

  doc = doc:walk({
    traverse = "topdown",
    Blocks = remove_sections,
    Div = empty_box,
    Span = remove_span,
  })
  return doc, ids
end

return hidden
