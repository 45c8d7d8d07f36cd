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
local function with_stages(svg, staged)
  return (svg:gsub('class="((%l+)%-(%d+)[^"]*)"', function(classes, kind, stage)
    local fragment = 'class="%s fragment%s" data-fragment-index="%s"'
    if kind == "stage" and staged and stage ~= "0" then return fragment:format(classes, "", stage) end
    if kind ~= "only" then return nil end
    if not staged then return 'display="none"' end
    return stage == "0" and fragment:format(classes, " fade-out", 1) or fragment:format(classes, " current-visible", stage)
  end))
end

-- With no `alt`, it is an ornament. A missing file gives nil.
local function drawing(name, alt, staged)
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
  return "<svg " .. role .. with_stages(svg:sub(5), staged)
end

local function inline(block)
  local image = #block.content == 1 and block.content[1]
  if image and image.t == "Plain" then image = image.content[1] end
  local name = image and image.t == "Image" and private.address(image):match(OURS)
  if not name then return nil end
  local chart = shared.data.charts[name]
  local alt = pandoc.utils.stringify(image.caption) .. (chart and " " .. chart.finding or "")
  local svg = drawing(name, alt, shared.is_deck() and image.classes:includes("staged"))
  if not svg then return nil end -- it stays an image, which the checks report
  local size = ""
  for _, side in ipairs({ "width", "height" }) do
    local given = image.attributes[side]
    if given then size = size .. ("--%s: %s;"):format(side, shared.escape(given) .. (tonumber(given) and "px" or "")) end
  end
  local blocks = shared.html(('<div class="drawing"%s>%s</div>'):format(size ~= "" and ' style="' .. size .. '"' or "", svg))
  if chart and not shared.is_deck() then
    blocks:extend(shared.on_demand("Datos del gráfico", pandoc.read(chart.table, "markdown-smart").blocks))
  end
  return blocks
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

return { { Figure = inline, Meta = cover }, { Pandoc = write_glyphs } }
