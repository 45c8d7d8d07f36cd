-- Each page's stylesheets and scripts. The scripts are classic: modules fail from file://.
local shared = require("shared")

function Pandoc(doc)
  -- Quarto copies the files. The tags are ours, since its own would come before reveal's theme.
  local resources = {}
  for k, name in ipairs(shared.data.assets) do resources[k] = { name = name, path = "../assets/" .. name } end
  quarto.doc.add_html_dependency({ name = "gru", resources = resources })

  local kind, has_widgets, has_diagrams = shared.is_deck() and "deck" or "page", false, false
  doc:walk({
    Div = function(div) has_widgets = has_widgets or div.attributes["data-widget"] end,
    RawBlock = function(raw) has_diagrams = has_diagrams or raw.text:find('^<pre class="mermaid') end,
  })
  local base = quarto.project.offset .. "/site_libs/quarto-contrib/gru/"
  local tags = pandoc.List({ '<link rel="icon" href="data:,">' })
  -- For browser/deck/phone.js.
  if kind == "deck" then tags:insert(("<script>const hasArticle = %s;</script>"):format(shared.is_the_lecture())) end
  for _, name in ipairs({ "base", "common", kind, "katex/katex.min", has_widgets and "widgets" or nil }) do
    tags:insert(('<link rel="stylesheet" href="%s%s.css">'):format(base, name))
  end
  local scripts = pandoc.List({ "katex/katex.min", "common", kind }) .. (has_widgets and { "widget-data", "widgets" } or {})
  for _, name in ipairs(scripts) do tags:insert(('<script defer src="%s%s.js"></script>'):format(base, name)) end
  if kind == "page" and has_diagrams then -- Quarto adds these only where the diagram was typed
    local diagram = quarto.project.offset .. "/site_libs/quarto-diagram/mermaid"
    tags:insert('<meta name="mermaid-theme" content="neutral">')
    tags:insert((('<script src="@.min.js"></script><script src="@-init.js"></script><link rel="stylesheet" href="@.css">'):gsub("@", diagram)))
  end
  quarto.doc.include_text("in-header", table.concat(tags, "\n"))
end
