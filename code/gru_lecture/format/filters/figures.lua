-- Inline the SVGs of figures/, so that they use the page's font and can be shown in stages.
local shared = require("shared")
local glyphs, known = {}, {}

-- The formulas of all figures draw on one copy of each glyph.
local function share_glyph(path, id)
  if not known[id] then
    known[id] = true
    table.insert(glyphs, path)
  end
  return ""
end

local function inline(block)
  local image = #block.content == 1 and block.content[1]
  if image and image.t == "Plain" then image = image.content[1] end
  local name = image and image.t == "Image" and image.src:match("^/figures/([^/]+)%.svg$")
  local svg = name and shared.read("figures/" .. name .. ".svg")
  -- An editor saves a prologue before the drawing: <?xml, a doctype, comments.
  svg = svg and svg:gsub("<!%-%-.-%-%->", ""):match("<svg%s.*")
  if not svg then return nil end -- a missing file stays an image, which the checks report

  local chart = shared.data.charts[name]
  local alt = shared.escape(pandoc.utils.stringify(image.caption) .. (chart and " " .. chart.finding or ""))
  svg = svg:gsub('(<path id="(%u[^"]*)"[^>]*>)', share_glyph):gsub("<defs>%s*</defs>", "")
  -- Or a screen reader would go on to read each label and tick, in the order of drawing.
  svg = svg:gsub(">", '><g aria-hidden="true">', 1):gsub("</svg>%s*$", "</g></svg>")
  svg = '<svg role="img" aria-label="' .. alt .. '"' .. svg:sub(5)
  if shared.is_deck() and image.classes:includes("staged") then
    svg = svg:gsub('class="stage%-([1-9])[^"]*"', 'class="fragment" data-fragment-index="%1"')
  end
  local blocks = pandoc.Blocks({ pandoc.RawBlock("html", '<div class="drawing">' .. svg .. "</div>") })
  if chart and not shared.is_deck() then
    blocks:extend(shared.on_demand("Datos del gráfico", pandoc.read(chart.table, "markdown-smart").blocks))
  end
  local source = shared.data.sources[name]
  if source and not shared.is_deck() and not image.classes:includes("bare") then
    -- The listings of the site carry no comments in English.
    source = source:gsub('\n *""".-"""', "")
    local code = pandoc.Blocks({ pandoc.CodeBlock(source, { class = "python" }) })
    blocks:extend(shared.on_demand("Código de la figura", code, "figure-code"))
  end
  return blocks
end

local function write_glyphs()
  local defs = "<defs>" .. table.concat(glyphs) .. "</defs>"
  quarto.doc.include_text("before-body", '<svg class="glyphs" aria-hidden="true">' .. defs .. "</svg>")
end

return { { Figure = inline }, { Pandoc = write_glyphs } }
