-- The lecturer's guide: the timed plan, what to say at each slide, and the questions.
local shared, slides, timetable = require("shared"), require("slides"), require("timetable")
local guide, is, written = {}, shared.is, timetable.written

-- The slide on this route or else on the first shown one that holds it, so that paging on keeps to a route.
local function address(slide, route)
  route = route or pandoc.List(shared.data.routes):find_if(function(other) return other.shown and timetable.has(slide, other) end)
  return "slides/index.html" .. (route and "?ruta=" .. route.slug or "") .. "#/" .. slide.header.identifier
end

local function link(slide, route)
  local title = slides.title(slide):walk({ Note = function() return {} end, Link = function(inner) return inner.content end })
  return pandoc.Link(title, address(slide, route))
end

-- A figure or table that is referred to is in the article, not here.
local function elsewhere(blocks)
  return blocks:walk({
    Cite = function(cite)
      local kind = shared.cross_reference(cite)
      return kind and pandoc.Link(kind, "apuntes.html#" .. cite.citations[1].id) or nil
    end,
    Link = function(link)
      link.target = link.target:gsub("^#/?", "apuntes.html#")
      return link
    end,
    Div = function(div) return (div.attributes["data-widget"] or is(div, "prose")) and {} or nil end,
  })
end

function guide.plan(all)
  local routes, blocks = pandoc.List(shared.data.routes), pandoc.Blocks({})
  local elapsed = routes:map(function() return 0 end)
  local function row(tag, cells)
    return ("<%s>%s</%s>"):format(tag, table.concat(cells, ("</%s><%s>"):format(tag, tag)), tag)
  end
  local names = routes:map(function(route) return shared.escape(route.name) end)
  blocks:extend(shared.html('<div class="table-box"><table class="plan" data-quarto-disable-processing="true"><thead><tr>'
    .. row("th", pandoc.List({ "Diapositiva", "Dura" }) .. names) .. "</tr></thead><tbody>"))
  for _, slide in ipairs(all:filter(function(slide) return not is(slide.header, "appendix-slide") or slide.header.attributes["data-routes"] ~= "" end)) do
    local cells = pandoc.List({ written(timetable.minutes(slide)) })
    for k, route in ipairs(routes) do
      local on = timetable.has(slide, route)
      cells:insert(on and ('<a href="%s">%s</a>'):format(shared.escape(address(slide, route)), written(elapsed[k])) or "—")
      elapsed[k] = elapsed[k] + (on and timetable.minutes(slide) or 0)
    end
    local open, title, close = "<tr><td>", pandoc.Inlines({ link(slide) }), "</td>" .. row("td", cells) .. "</tr>"
    if slide.header.level == 1 then
      open, title, close = ('<tr><th colspan="%d">'):format(2 + #routes), link(slide).content, "</th></tr>"
    elseif is(slide.header, "question") then
      title:extend({ pandoc.Space(), pandoc.Strong("(pregunta)") })
    end
    blocks:insert(pandoc.Plain(pandoc.Inlines({ pandoc.RawInline("html", open) }) .. title .. { pandoc.RawInline("html", close) }))
  end
  return blocks .. shared.html("<tr>" .. row("th", pandoc.List({ "Fin", "" }) .. elapsed:map(written)) .. "</tr></tbody></table></div>")
end

-- For each route, the slides that no later one needs.
function guide.late(all)
  local blocks = pandoc.Blocks({})
  for _, route in ipairs(shared.data.routes) do
    local spare = all:filter(function(slide) return is(slide.header, "spare") and timetable.has(slide, route) end)
    blocks:insert(pandoc.Para(pandoc.Strong(pandoc.Str(route.name))))
    if #spare == 0 then
      blocks:insert(pandoc.Para("En esta ruta no sobra ninguna."))
    else
      blocks:insert(pandoc.BulletList(spare:map(function(slide)
        return { pandoc.Plain({ link(slide, route), pandoc.Str((" (%s min)"):format(written(timetable.minutes(slide)))) }) }
      end)))
    end
  end
  return pandoc.Div(blocks, { class = "late" })
end

function guide.script(all)
  local blocks = pandoc.Blocks({})
  for _, slide in ipairs(all) do
    local id = { id = "guion-" .. slide.header.identifier }
    if slide.header.level == 1 then
      blocks:insert(pandoc.Header(3, link(slide).content, id))
      blocks:extend(slides.take(slide, "practice"))
    else
      blocks:insert(pandoc.Header(4, { link(slide) }, id))
      blocks:insert(pandoc.Para(pandoc.Span(pandoc.Str(timetable.summary(slide)), { class = "aside-text" })))
    end
    blocks:extend(elsewhere(slide.notes))
  end
  return blocks
end

-- site/quiz.py reads these boxes.
function guide.answers(all)
  local blocks = pandoc.Blocks({})
  for _, slide in ipairs(all:filter(function(slide) return is(slide.header, "question") end)) do
    local id = slide.header.identifier
    local title = pandoc.Header(3, { link(slide) }, { id = "respuesta-" .. id })
    blocks:insert(pandoc.Div(shared.html("<!-- -->") .. { title } .. elsewhere(slide.body), { class = "asked", ["data-slide"] = id }))
  end
  return blocks
end

return guide
