-- What the pages take from the deck. An empty box names it: lecture, agenda, routes, or the guide's.
local shared, guide, timetable = require("shared"), require("guide"), require("timetable")
local private = require("private")
local pages, is = {}, shared.is

-- An address that was relative to slides/ is now relative to the site's root.
local function rebased(address)
  return address:match("^[/#]") and address or address:match("^%a[%w+.-]*:") and address or "slides/" .. address
end

local FROM_THE_DECK = {
  Image = function(image) image.src = rebased(image.src) return image end,
  Link = function(link)
    link.target = rebased(link.target)
    if link.target:match("^/[^/]+%.ipynb$") then link.attributes.download = "" end
    return link
  end,
  Para = function(block) return pandoc.utils.stringify(block) == ". . ." and {} or nil end,
}

local function agenda(all)
  for _, slide in ipairs(all) do
    local found = shared.boxes(slide.body, "agenda")
    if #found > 0 then return found[1] end
  end
  return {}
end

-- Each route, with what it covers. The count is that of the deck's corner, cover and dividers included.
-- The guide lists them all, and the other pages those that _variables.yml chooses.
local function routes(all, is_guide)
  local listed = pandoc.List(shared.data.routes):filter(function(route) return is_guide or route.shown end)
  return pandoc.BulletList(listed:map(function(route)
    local count, blocks, whole = 1, pandoc.List(), true
    for _, slide in ipairs(all) do
      local on, block = timetable.has(slide, route), slide.header.level == 1 and not is(slide.header, "unnumbered")
      if on then count = count + 1 end
      if block and on then blocks:insert((pandoc.utils.stringify(slide.header):gsub("^Bloque %d+: ", ""))) end
      whole = whole and (on or not block)
    end
    local covers = ("%d diapositivas, %s min."):format(count, timetable.written(timetable.total(all, route)))
    if #blocks > 0 then covers = covers .. (whole and " Todos los bloques." or " " .. table.concat(blocks, "; ") .. ".") end
    local link = pandoc.Link({ pandoc.Str(route.name) }, "slides/index.html?ruta=" .. route.slug)
    return { pandoc.Plain({ link, pandoc.Space(), pandoc.Span({ pandoc.Str(covers) }, { class = "covers" }) }) }
  end))
end

-- Without Bootstrap, Quarto writes a callout as a bare quotation, under a title in English.
local CALLOUTS = { note = "Nota", tip = "Consejo", warning = "Advertencia", caution = "Precaución", important = "Importante" }
local function boxed(div)
  for kind, name in pairs(CALLOUTS) do
    if is(div, "callout-" .. kind) then
      if not (div.content[1] and div.content[1].t == "Header") then div.attributes.title = div.attributes.title or name end
      return pandoc.Div({ div }, { class = "boxed", ["data-kind"] = kind })
    end
  end
end

-- Our notebooks are written after Quarto, which would take them for pages and warn of their absence.
local function as_download(link)
  if link.attributes.download and link.target:match("^[^:]+%.ipynb$") then link.attributes["data-noresolveinput"] = "true" end
  return link
end

local BOXES = { lecture = require("article"), agenda = agenda, routes = routes }
local HER_BOXES = { plan = guide.plan, late = guide.late, script = guide.script, answers = guide.answers }

-- All of the guide is hers, so its contents are made here, and not by Pandoc from the public page.
local function withheld_whole(doc)
  local contents = pandoc.structure.table_of_contents(doc, { toc_depth = PANDOC_WRITER_OPTIONS.toc_depth })
  local nav = shared.html('<nav id="TOC" role="doc-toc"><h2 id="toc-title">Contenido</h2>') .. { contents } .. shared.html("</nav>")
  -- Quarto's messages to its own later steps stay in the page, where it finds and removes them.
  local function is_message(block) return is(block, "hidden") and block.identifier:match("^quarto%-") ~= nil end
  local text = doc.blocks:filter(function(block) return not is_message(block) end)
  doc.blocks = private.always(nav .. text .. { pandoc.Div({}, { id = "refs" }) }) .. doc.blocks:filter(is_message)
  return doc
end

function pages.fill(doc, all)
  timetable.drop_unmarked(all)
  for _, slide in ipairs(all) do
    slide.body, slide.notes = slide.body:walk(FROM_THE_DECK), slide.notes:walk(FROM_THE_DECK)
  end
  local is_guide, filled = quarto.doc.input_file:match("[/\\]guia%.[%w_]+$"), false
  doc = doc:walk({
    Div = function(div)
      local name = #div.content == 0 and div.classes[1]
      local fill = BOXES[name] or HER_BOXES[name]
      if not fill then return nil end
      if #all == 0 then shared.warn("This page is built from the deck: render slides/index.qmd first.") end
      filled = true
      if HER_BOXES[name] and not is_guide then return private.always(fill(all)) end
      return fill == routes and pandoc.Div(routes(all, is_guide), div.attr) or fill(all)
    end,
  }):walk({ Div = boxed, Link = as_download })
  if filled then quarto.doc.include_text("in-header", '<meta name="made-from" content="slides">') end -- for site/public.py
  return is_guide and withheld_whole(doc) or doc
end

return pages
