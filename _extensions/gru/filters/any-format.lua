-- project.yml names this filter, so that a page in a stock format hides the same things.
local shared = require("shared")

function Pandoc(doc)
  if doc.meta.withheld then
    return nil -- lecture.lua has seen to it
  elseif shared.is_the_lecture() then
    io.stderr:write(
      "error: The lecture is a reveal.js deck, and cannot be rendered as "
        .. FORMAT
        .. ". `gru-lecture render` ",
      "also writes diapositivas.pdf, and for PowerPoint `gru-lecture figures --format png` writes each figure.\n"
    )
    os.exit(1)
  end
  doc = require("reading").without_secret_ids(require("markup").without_secrets(doc))
  doc = require("hidden").remove(doc)
  return require("private").set_aside(doc)
end
