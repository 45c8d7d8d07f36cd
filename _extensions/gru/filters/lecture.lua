-- The deck reads the lecture's blocks and stores its slides. The other pages are built from those,
-- so cells run once. This comes before Quarto's own filters, which then see the result.
local shared, slides = require("shared"), require("slides")
local reading, references = require("reading"), require("references")
local markup, private = require("markup"), require("private")

function Pandoc(doc)
  doc = reading.without_secret_ids(markup.without_secrets(reading.free_typed_ids(doc)))
  doc = require("tex").as_formulas(doc)
  local hidden
  doc, hidden = require("hidden").remove(doc)
  doc = require("typing").mend(doc)
  if not shared.is_deck() then
    doc.blocks = markup.tags_as_typed(doc.blocks)
    return private.set_aside(require("pages").fill(doc, slides.load()))
  end
  local all, rest = slides.parse(doc.blocks:walk(require("ids")), doc.meta)
  for _, slide in ipairs(all) do
    require("questions").arrange(slide)
  end
  if not shared.is_the_lecture() then shared.data.routes = {} end
  require("timetable").schedule(all)
  require("needs").resolve(all, hidden)
  if shared.is_the_lecture() then
    require("outline").fill(all)
    slides.save(all)
  end
  doc.blocks = require("deck").write(references.spread(all, doc.meta)) .. rest .. { pandoc.Plain(references.repeated_keys(doc.meta)) }
  doc.meta["suppress-bibliography"] = true
  return private.set_aside(doc)
end
