-- Formulas are left for browser/common/math.js: Pandoc's script would load KaTeX from the network.
local shared = require("shared")

function Math(math)
  -- \textcolor{reset}{...} takes its colour from the palette that the figures use.
  local tex = math.text:gsub("\\textcolor{(%a+)}", function(name)
    return shared.data.colors[name] and "\\textcolor{" .. shared.data.colors[name] .. "}"
  end)
  if shared.data.fields.decimal_point then tex = tex:gsub("{,}", ".") end
  local kind = math.mathtype == "DisplayMath" and "display" or "inline"
  return pandoc.RawInline("html", ('<span class="math %s">%s</span>'):format(kind, shared.escape(tex)))
end
