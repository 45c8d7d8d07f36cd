-- The deck reads the lecture's blocks and stores its slides. The other pages are built from those,
-- so cells run once. This comes before Quarto's own filters, which then see the result.
local shared, slides = require("shared"), require("slides")

function Pandoc(doc)
  doc = require("tex").as_formulas(doc)
  if not shared.is_deck() then return require("pages").fill(doc, slides.load()) end
  local all, rest = slides.parse(doc.blocks:walk(require("ids")), doc.meta)
  for _, slide in ipairs(all) do require("questions").arrange(slide) end
  if not shared.is_the_lecture() then shared.data.routes = {} end
  require("timetable").schedule(all)
  if shared.is_the_lecture() then
    require("outline").fill(all)
    slides.save(all)
  end
  doc.blocks = require("deck").write(require("references").spread(all, doc.meta)) .. rest
  doc.meta["suppress-bibliography"] = true
  return doc
end
