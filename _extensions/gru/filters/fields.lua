-- [contact]{.field} becomes that value of _variables.yml, as text and never as Markdown.
-- An empty field takes its whole paragraph with it, and so does the box that held nothing else.
local fields = require("shared").data.fields

local function value(span)
  if not span.classes:includes("field") then return nil end
  local name = pandoc.utils.stringify(span)
  local text = fields[name]
  if text == nil then return pandoc.Str("?var:" .. name) end -- the post-render check reports it
  if name == "colab" then return pandoc.Link("Abrir el cuaderno en Colab", text) end
  if name == "repository" or name == "site" then
    return pandoc.Link(pandoc.Str(text), text:match("^https?://") and text or "https://" .. text)
  end
  local before, email, after = tostring(text):match("^(.-)([%w._+-]+@[%w.-]+%.%a+)(.*)$")
  if name == "contact" and email then
    return { pandoc.Str(before), pandoc.Link(pandoc.Str(email), "mailto:" .. email), pandoc.Str(after) }
  end
  return pandoc.Str(tostring(text))
end

local function paragraph(block)
  local empty = false
  block:walk({
    Span = function(span)
      empty = empty or span.classes:includes("field") and fields[pandoc.utils.stringify(span)] == ""
    end,
  })
  return empty and {} or nil
end

local function box(div)
  return div.classes:includes("fields") and #div.content == 0 and {} or nil
end

-- Every page says whose class it is. One with no title of its own takes the lecture's.
local function masthead(meta)
  local function text(name) return fields[name] ~= "" and pandoc.Inlines({ pandoc.Str(fields[name]) }) or nil end
  local own = meta.title
  local another_class = own and require("shared").is_deck() and not require("shared").is_the_lecture()
  meta.pagetitle = pandoc.Inlines({ pandoc.Str((own and pandoc.utils.stringify(own) .. " · " or "") .. fields.title) })
  if another_class then
    meta.pagetitle = own
  else
    meta["lecture-title"] = own and text("title") or nil
    meta.title, meta.subtitle = own or text("title"), meta.subtitle or text("subtitle")
  end
  meta.who = pandoc.List({ "course", "lecturer", "institution", "date" }):filter(text):map(text)
  local logo = require("shared").data.logo
  meta["lecture-logo"] = logo ~= "" and quarto.project.offset .. "/site_libs/quarto-contrib/gru/" .. logo or nil
  return meta
end

return { { Meta = masthead }, { Para = paragraph }, { Span = value, Div = box } }
