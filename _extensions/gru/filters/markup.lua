-- HTML typed in Markdown. A comment goes, and what is no element, such as <pad>, reads as typed.
local shared = require("shared")
local markup = {}

local function set(words)
  local found = {}
  for word in words:gmatch("%S+") do
    found[word] = true
  end
  return found
end

-- Less <s>, which in this course starts a sentence. Markdown strikes text out with ~~.
local ELEMENTS =
  set([[a abbr address article aside audio b bdi bdo big blockquote button canvas center cite code
  data datalist del details dfn dialog div dl em fieldset figcaption figure font footer form h1 h2 h3 h4 h5 h6 header
  i iframe ins kbd label legend main map mark math menu meter nav noscript object ol output picture pre progress q
  ruby samp script section select small span strike strong style sub summary sup svg table template textarea time
  tt u ul var video]])
local NEED_NO_END =
  set("br caption colgroup dd dt hr li option p rp rt tbody td tfoot th thead tr wbr")
local EMPTY = set("area col embed img input link meta param source track") -- without attributes, a token
local HIDING = pandoc.List({ "hidden", "cue", "answer", "notes", "prose" })
local TAG = "<(/?)(%a[%w:-]*)([^<>]*)>"

local function each_raw(content, visit)
  local function html(raw)
    return raw.format:match("^html") and visit(raw) or nil
  end
  return content:walk({ traverse = "topdown", RawInline = html, RawBlock = html })
end

local function hiding_class(attributes)
  local classes = set(
    attributes:match("class%s*=%s*[\"']([^\"']*)") or attributes:match("class%s*=%s*(%S+)") or ""
  )
  return (HIDING:find_if(function(class)
    return classes[class]
  end))
end

-- <aside class="notes"> and the like become boxes, up to their end tag or else their container's.
local function boxing(make)
  return function(list)
    local outer, changed, open = pandoc.List(), false, nil
    for _, item in ipairs(list) do
      local text = item.t:match("^Raw") and item.text or ""
      local _, name, attributes = text:match("^%s*" .. TAG .. "%s*$")
      if open then
        local step = name == open.name and (text:match("</") and -1 or 1) or 0
        open.depth = open.depth + step
        if open.depth == 0 then
          open = nil
        else
          open.box.content:insert(item)
        end
      elseif name and hiding_class(attributes) and not EMPTY[name] then
        open = { name = name, depth = 1, box = make({}, { class = hiding_class(attributes) }) }
        outer:insert(open.box)
        changed = true
      else -- HTML that Pandoc did not take apart is hidden whole
        local class
        for _, _, inner in text:gmatch(TAG) do
          class = class or hiding_class(inner)
        end
        outer:insert(class and make({ item }, { class = class }) or item)
        changed = changed or class ~= nil
      end
    end
    return changed and outer or nil
  end
end

function markup.without_secrets(doc)
  local hides = false
  doc = each_raw(doc, function(raw)
    local text, comments = raw.text:gsub("<!%-%-.-%-%->", "")
    hides = hides or text:find("class") ~= nil
    raw.text = text
    return comments > 0 and (text:match("%S") and raw or {}) or nil
  end)
  return hides and doc:walk({ Blocks = boxing(pandoc.Div), Inlines = boxing(pandoc.Span) }) or doc
end

-- The pieces of raw HTML, by their number, that hold a tag which is no element or has no partner.
local function strays(content)
  local found, open, count = {}, pandoc.List(), 0
  each_raw(content, function(raw)
    count = count + 1
    local text = raw.text
      :gsub("(<script.->).-</script>", "%1</script>")
      :gsub("(<style.->).-</style>", "%1</style>")
    local alone = text:match("^%s*" .. TAG .. "%s*$") ~= nil
    for closes, name, attributes in text:gmatch(TAG) do
      name = name:lower()
      local foreign = open:find_if(function(tag)
        return tag.name == "svg" or tag.name == "math"
      end)
      local whole = NEED_NO_END[name]
        or attributes:match("/$")
        or EMPTY[name] and attributes:match("%S")
      if not (whole or ELEMENTS[name] or foreign or name:find("-", 1, true)) then
        found[count] = alone and name or found[count]
      elseif not whole and closes == "" then
        open:insert({ name = name, at = count })
      elseif not whole then
        local at = #open
        while at > 0 and open[at].name ~= name do
          at = at - 1
        end
        if at > 0 then
          open:remove(at)
        else
          found[count] = name
        end
      end
    end
  end)
  for _, tag in ipairs(open) do
    found[tag.at] = tag.name
  end
  return found
end

-- For a slide's title, body or notes, so that a tag left open reaches no other.
function markup.tags_as_typed(content)
  local found, count = strays(content), 0
  return next(found) == nil and content
    or each_raw(content, function(raw)
      count = count + 1
      if found[count] then
        local shown = raw.text:match("^%s*" .. TAG .. "%s*$") and pandoc.Str(raw.text)
          or shared.slip(
            ("its HTML opens or closes <%s> without the other tag"):format(found[count]),
            "<" .. found[count]
          )
        return raw.t == "RawBlock" and pandoc.Plain({ shown }) or shown
      end
    end)
end

return markup
