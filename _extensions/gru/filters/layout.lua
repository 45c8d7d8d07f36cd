-- What Quarto's guide promises of a slide, and Quarto cannot do inside the box of a slide's body.
-- This marks the parts, and browser/deck/quarto.css lays them out.
local is = require("shared").is
local layout = {}

local TEXT_BLOCKS = pandoc.List({
  "Para",
  "Plain",
  "Header",
  "BulletList",
  "OrderedList",
  "DefinitionList",
  "BlockQuote",
})
local TEXT_BOXES = pandoc.List({ "pause", "incremental", "nonincremental", "aside-text", "footer" })

local function is_text_block(block)
  if block.t ~= "Div" then
    return TEXT_BLOCKS:includes(block.t)
  end
  return block.classes:find_if(function(class)
    return TEXT_BOXES:includes(class)
  end) ~= nil
end

local function is_text_inline(inline)
  local is_formula = inline.t == "Math" and inline.mathtype == "DisplayMath"
  return not (is_formula or inline.t == "Image" or is(inline, "takeaway"))
end

local function images_in(blocks)
  local images = pandoc.List()
  pandoc.Blocks(blocks):walk({
    Image = function(image)
      images:insert(image)
    end,
  })
  return images
end

local function asks_to_stretch(element)
  return is(element, "r-stretch") or is(element, "stretch")
end

-- The picture that is all of this block, apart from a caption or the code that drew it.
local function picture_of(block)
  local images = images_in({ block })
  local is_paragraph = block.t == "Para" and #block.content == 1 and block.content[1].t == "Image"
  local is_box = block.t == "Figure" or is(block, "cell") or asks_to_stretch(block)
  return #images == 1 and (is_paragraph or is_box) and images[1] or nil
end

-- As Quarto's `auto-stretch`: a slide's only picture fills it, unless it has a size or a place.
local function stretch_pictures(header, body)
  local only_picture = #images_in(body) == 1 and not is(header, "nostretch")
  return body:map(function(block)
    local image = picture_of(block)
    if not image or image.src:match("^/figures/") then -- figures.lua sizes those
      return block
    end
    local has_height = image.attributes.height and not is(block, "cell")
    local stays = has_height or is(image, "nostretch") or is(image, "absolute")
    if asks_to_stretch(image) or asks_to_stretch(block) or only_picture and not stays then
      return pandoc.Div({ block }, { class = "stretched" })
    end
    return block
  end)
end

-- Paragraphs and lists alone run on from the top. Any other slide spaces its parts evenly.
local function is_running_text(body)
  local only_text = true
  body:walk({
    Block = function(block)
      only_text = only_text and is_text_block(block)
    end,
    Inline = function(inline)
      only_text = only_text and is_text_inline(inline)
    end,
  })
  return only_text
end

-- Once a line of a table is long, Pandoc reads the columns' widths from its dashes. Equal dashes
-- ask for nothing, so those columns fit their content.
local function without_equal_widths(grid)
  for _, column in ipairs(grid.colspecs) do
    if column[2] ~= grid.colspecs[1][2] then
      return nil
    end
  end
  grid.colspecs = grid.colspecs:map(function(column)
    return { column[1] }
  end)
  return grid
end

-- A short piece of code stays on one line. A long one must be free to break.
local function with_length(code)
  if utf8.len(code.text) > 30 then
    code.attributes["data-long"] = "true"
  end
  return code
end

-- Returns the body as it is to be laid out. It may add a class to the header.
function layout.arrange(header, body)
  if header.level == 1 then
    return body
  end
  if is_running_text(body) then
    header.classes:insert("running-text")
  end
  -- reveal.js fits this text to the width of its parent, whose padding it would count.
  body = body:map(function(block)
    return is(block, "r-fit-text") and pandoc.Div({ block }) or block
  end)
  body = pandoc.Blocks(stretch_pictures(header, body))
  return body:walk({ Table = without_equal_widths, Code = with_length })
end

return layout
