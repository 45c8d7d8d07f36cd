-- What students may not have never reaches Quarto's output. The first filter moves each such part
-- to a box at the document's end, and leaves a numbered gap. Quarto's filters format it there. The
-- last filter writes the box to _build/private, and site/withheld.py fills the gaps for the lecturer.
local shared = require("shared")
local private, is, fields = {}, shared.is, shared.data.fields

local BOX, FOLDER = "withheld-parts", "_build/private/"
-- Quarto copies each image that its filters meet, unless it is remote.
local REMOTE = "https://withheld.invalid/"

-- From the project's root, which is as many folders up as its offset has "..".
local function page_path()
  local _, depth = quarto.project.offset:gsub("%.%.", "")
  local file = quarto.doc.input_file:gsub("\\", "/")
  return file:match(("[^/]+/"):rep(depth) .. "[^/]+$")
end
local PATH = page_path()

function private.address(image)
  return image.src:sub(1, #REMOTE) == REMOTE and image.src:sub(#REMOTE + 1) or image.src
end

function private.always(blocks)
  return pandoc.Blocks({ pandoc.Div(blocks, { class = "withheld" }) })
end

-- An answer, or what would give one away.
function private.solution(blocks)
  return fields.publish_solutions and pandoc.Blocks(blocks) or private.always(blocks)
end

function private.prose(blocks)
  return fields.publish_prose and pandoc.Blocks(blocks) or private.solution(blocks)
end

function private.is(element)
  if is(element, "cue") or is(element, "withheld") then
    return true
  elseif fields.publish_solutions then
    return false
  elseif is(element, "prose") and not fields.publish_prose then
    return true
  end
  return is(element, "answer") or is(element, "notes")
end

-- `replace` gives what stands in for each outermost private part.
local function replacing(document, replace)
  local function visit(element)
    if private.is(element) then
      return replace(element), false
    end
  end
  return document:walk({ traverse = "topdown", Div = visit, Span = visit })
end

function private.without(blocks)
  return replacing(blocks, function()
    return {}
  end)
end

function private.set_aside(doc)
  local parts = pandoc.Blocks({})
  doc = replacing(doc, function(element)
    local name, inline =
      ("withheld-%s-%d"):format(pandoc.utils.sha1(PATH), #parts), element.t == "Span"
    local content = is(element, "withheld") and element.content
      or { inline and pandoc.Plain({ element }) or element }
    -- The comment keeps Pandoc from merging the box with a title that it starts with.
    parts:insert(
      pandoc.Div(
        shared.html("<!-- -->") .. shared.inline_footnotes(pandoc.Blocks(content)),
        { id = name }
      )
    )
    return (inline and pandoc.RawInline or pandoc.RawBlock)("html", "<!--" .. name .. "-->")
  end)
  doc.blocks:insert(pandoc.Div(parts, { id = BOX }):walk({
    Image = function(image)
      image.src = REMOTE .. image.src
      return image
    end,
  }))
  doc.meta.withheld = true
  return doc
end

-- Pandoc formats citations after every filter. The public ones go first, to keep their numbers.
local function cited(box, doc)
  if #shared.citations(box.content) == 0 then
    return box
  end
  local meta = pandoc.Pandoc({}, doc.meta):clone().meta
  meta["link-citations"] = false
  return pandoc.utils.citeproc(
    pandoc.Pandoc({ pandoc.Para(shared.citations(doc.blocks)), box }, meta)
  ).blocks[2]
end

-- Quarto publishes every plot that a cell drew, so those that no public part shows move away.
local function withhold_plots(doc)
  local folder = PATH:match("([^/]*)%.[^.]*$") .. "_files/figure-" .. FORMAT
  local exists, plots = pcall(pandoc.system.list_directory, folder)
  local shown = exists and pandoc.write(doc, "json")
  for _, name in ipairs(exists and plots or {}) do
    local plot = folder .. "/" .. name
    if not shown:find(plot, 1, true) then
      local kept = quarto.project.offset
        .. "/"
        .. FOLDER
        .. pandoc.utils.sha1(PATH:gsub("[^/]*$", "") .. plot)
      os.remove(kept)
      assert(os.rename(plot, kept))
    end
  end
end

function private.write_apart(doc)
  local box, at = doc.blocks:find_if(function(block)
    return block.t == "Div" and block.identifier == BOX
  end)
  if not box then
    return nil
  end
  doc.blocks:remove(at)
  if FORMAT == "html" or FORMAT == "revealjs" then
    local options = {
      wrap_text = "none",
      slide_level = 2,
      section_divs = FORMAT == "html",
      html_math_method = "katex",
    }
    local html = pandoc.write(pandoc.Pandoc({ cited(box, doc) }), FORMAT, options)
    shared.write(
      FOLDER .. pandoc.utils.sha1(PATH) .. ".html",
      (html:gsub(REMOTE:gsub("%p", "%%%0"), ""))
    )
  end
  withhold_plots(doc)
  return doc
end

return private
