-- Mark the lines that a listing's `highlight` attribute names. Quarto's own highlighting dims the
-- other lines below a readable contrast.
function CodeBlock(block)
  local lines = block.attributes.highlight
  block.attributes.highlight = nil
  if not lines or lines == "" then return block end
  -- Named by its text, so that a listing added elsewhere does not change this slide.
  block.identifier = "listing" .. pandoc.utils.sha1(lines .. block.text):sub(1, 8)
  local selector = lines:gsub("%d+", "#" .. block.identifier .. "-%0")
  quarto.doc.include_text("in-header", "<style>" .. selector .. " { background: var(--marker); }</style>")
  return block
end
