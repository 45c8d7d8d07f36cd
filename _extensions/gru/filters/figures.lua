-- Inline the SVGs of figures/, so that they use the page's font and can be shown in stages.
local private, shared = require("private"), require("shared")
local glyphs, known = {}, {}
local OURS = "^/figures/([^/]+)%.svg$"

-- The formulas of all figures draw on one copy of each glyph.
local function share_glyph(path, id)
  if not known[id] then
    known[id] = true
    table.insert(glyphs, path)
  end
  return ""
end

-- A group of class stage-N appears at stage N and stays. One of class only-N shows then alone.
-- An `unsolved` figure of the article is at stage 0 until its answer is unfolded.
local function with_stages(svg, staged, unsolved)
  return (svg:gsub('class="((%l+)%-(%d+)[^"]*)"', function(classes, kind, stage)
    local fragment = 'class="%s fragment%s" data-fragment-index="%s"'
    if unsolved and kind == "stage" and stage ~= "0" then return ('class="%s after-answer"'):format(classes) end
    if unsolved and kind == "only" and stage == "0" then return 'class="before-answer"' end
    if kind == "stage" and staged and stage ~= "0" then return fragment:format(classes, "", stage) end
    if kind ~= "only" then return nil end
    if not staged then return 'display="none"' end
    return stage == "0" and fragment:format(classes, " fade-out", 1) or fragment:format(classes, " current-visible", stage)
  end))
end

-- With no `alt`, it is an ornament. A missing file gives nil.
local function drawing(name, alt, staged, unsolved)
  local svg = name and shared.read("figures/" .. name .. ".svg")
  -- An editor saves a prologue before the drawing: <?xml, a doctype, comments.
  svg = svg and svg:gsub("<!%-%-.-%-%->", ""):match("<svg%s.*")
  if not svg then return nil end
  -- Another program's drawing stays an image: inline, its styles and its size would be the page's.
  if not (staged or svg:find("data-smallest-text", 1, true)) then
    return ('<img alt="%s" src="%s/figures/%s.svg">'):format(shared.escape(alt or ""), quarto.project.offset, shared.escape(name))
  end
  svg = svg:gsub('(<path id="(%u[^"]*)"[^>]*>)', share_glyph):gsub("<defs>%s*</defs>", "")
  -- Or a screen reader would go on to read each label and tick, in the order of drawing.
  svg = svg:gsub(">", '><g aria-hidden="true">', 1):gsub("</svg>%s*$", "</g></svg>")
  local role = alt and 'role="img" aria-label="' .. shared.escape(alt) .. '"' or 'aria-hidden="true"'
  return "<svg " .. role .. with_stages(svg:sub(5), staged, unsolved)
end

local function description(name, caption)
  local chart = shared.data.charts[name]
  return pandoc.utils.stringify(caption) .. (chart and " " .. chart.finding or "")
end

local function data_table(name)
  local chart = shared.data.charts[name]
  if not chart or shared.is_deck() then return {} end
  return shared.on_demand("Datos del gráfico", pandoc.read(chart.table, "markdown-smart").blocks)
end

-- What would give a prediction away is in its fold: see prediction.lua.
local function solved(div)
  if not shared.is(div, "solved-figure") then return nil end
  local name = div.attributes["data-address"]:match(OURS)
  if not name then return {} end
  local said = shared.escape(description(name, div.content))
  return shared.html('<p class="visually-hidden">En la figura: ' .. said .. "</p>") .. data_table(name)
end

local function inline(block)
  local image = #block.content == 1 and block.content[1]
  if image and image.t == "Plain" then image = image.content[1] end
  local name = image and image.t == "Image" and private.address(image):match(OURS)
  if not name then return nil end
  local unsolved = shared.is(image, "unsolved")
  local alt = unsolved and "La figura de la pregunta. Se describe en la respuesta." or description(name, image.caption)
  local svg = drawing(name, alt, shared.is_deck() and image.classes:includes("staged"), unsolved)
  if not svg then return nil end -- it stays an image, which the checks report
  local size = ""
  for _, side in ipairs({ "width", "height" }) do
    local given = image.attributes[side]
    if given then size = size .. ("--%s: %s;"):format(side, shared.escape(given) .. (tonumber(given) and "px" or "")) end
  end
  local blocks = shared.html(('<div class="drawing"%s>%s</div>'):format(size ~= "" and ' style="' .. size .. '"' or "", svg))
  return unsolved and blocks or blocks .. data_table(name)
end

local function cover(meta)
  if not meta.cover then return nil end
  local address = pandoc.utils.stringify(meta.cover)
  meta["cover-picture"] = shared.html(drawing(address:match(OURS)) or '<img alt="" src="' .. shared.escape(address) .. '">')
  return meta
end

local function write_glyphs()
  local defs = "<defs>" .. table.concat(glyphs) .. "</defs>"
  quarto.doc.include_text("before-body", '<svg class="glyphs" aria-hidden="true">' .. defs .. "</svg>")
end

return { { Figure = inline, Div = solved, Meta = cover }, { Pandoc = write_glyphs } }
