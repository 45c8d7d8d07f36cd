-- What the filters share: files of the project, and the data that the pre-render step writes.
local shared = {}

-- Lua's own io: under LC_ALL=C, Pandoc's functions mangle a folder with accents.
-- A relative path: on Windows, Quarto reads the project's folder in one encoding and opens it in another.
local function open(name, mode)
  return io.open(quarto.project.offset .. "/" .. name, mode)
end

function shared.read(name)
  local file <close> = open(name, "rb")
  return file and file:read("a")
end

function shared.write(name, text)
  local file <close> = assert(open(name, "wb"))
  file:write(text)
end

function shared.is(element, class)
  return element.classes ~= nil and element.classes:includes(class)
end

-- The boxes of this class, at any depth.
function shared.boxes(blocks, class)
  local found = pandoc.List()
  blocks:walk({ Div = function(div) found[#found + 1] = shared.is(div, class) and div or nil end })
  return found
end

function shared.html(text)
  return pandoc.Blocks({ pandoc.RawBlock("html", text) })
end

local KINDS = { fig = "figura", tbl = "tabla", eq = "ecuación", sec = "sección", lst = "listado", thm = "teorema", def = "definición" }

-- What a cross-reference points at, in Spanish; nil for a work that is cited.
function shared.cross_reference(cite)
  return KINDS[cite.citations[1].id:lower():match("^(%a+)%-")]
end

function shared.citations(blocks)
  local cited = pandoc.Inlines({})
  blocks:walk({ Cite = function(cite) if not shared.cross_reference(cite) then cited:insert(cite) end end })
  return cited
end

-- A footnote would be shown apart from what hides it, so it becomes a remark in brackets.
function shared.inline_footnotes(blocks)
  return blocks:walk({
    Note = function(note)
      return pandoc.Inlines({ pandoc.Space(), "(" }) .. pandoc.utils.blocks_to_inlines(note.content) .. { pandoc.Str(")") }
    end,
  })
end

-- A mark that stops the build; site/authoring.py looks for `typed` in the sources.
function shared.slip(problem, typed)
  return pandoc.Span({}, { ["data-slip"] = problem, ["data-typed"] = typed })
end

-- The build shows lines that start like this; see site/tools.py.
function shared.warn(text)
  io.stderr:write("warning: " .. text .. "\n")
end

function shared.escape(text)
  return (text:gsub('[&<>"]', { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }))
end

-- Blocks inside <details>, for the pages that are read without a speaker.
function shared.on_demand(summary, blocks, class)
  return shared.html('<details class="' .. (class or "folded") .. '"><summary>' .. summary .. "</summary>") .. blocks .. shared.html("</details>")
end

shared.data = quarto.json.decode(shared.read("_build/lecture.json"))
shared.is_deck = function() return quarto.doc.is_format("revealjs") end

-- The lecturer may have other decks, which get our look and nothing else.
function shared.is_the_lecture()
  return quarto.project.offset == ".." and quarto.doc.input_file:match("[/\\]slides[/\\]index%.[%w_]+$") ~= nil
end

return shared
