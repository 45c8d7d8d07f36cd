-- What Pandoc reads in another way than the lecturer meant. It is mended if that is certain, or else named.
local reading, shared = require("reading"), require("shared")
local typing = {}

local SHOWN =
  pandoc.List({ "png", "jpg", "jpeg", "jfif", "gif", "svg", "webp", "avif", "bmp", "apng" })
local PLAYED = pandoc.List({ "mp4", "webm", "ogg", "ogv", "mov", "m4v", "mp3", "m4a", "wav" })
local BOXES = pandoc.List(shared.data.boxes)

local function formula(math)
  if math.text:gsub("\\.", ""):find("%%[ \t]*%S") then
    return shared.slip(
      "a % hides the rest of its line in a formula. Write \\%, or delete the comment",
      "%"
    )
  elseif
    math.mathtype == "InlineMath"
    and not math.text:find("[\\^_=]")
    and math.text:find("%a%a%a[%s,]+%a%a")
  then
    shared.warn(("«%s» is read as a formula. For a dollar sign, write \\$."):format(math.text))
  end
end

-- In «5$/hora y 2$/mes» each dollar follows a figure, and what lies between them is no TeX.
local function prices(inlines)
  local found, changed = pandoc.Inlines({}), false
  for k, inline in ipairs(inlines) do
    local text = inline.t == "Math"
      and inline.mathtype == "InlineMath"
      and not inline.text:find("[\\^_=]")
      and inline.text
    local before = k > 1 and inlines[k - 1].t == "Str" and inlines[k - 1].text or ""
    if text and before:match("%d$") and text:match("%d$") then
      found:extend(
        pandoc.Inlines("$") .. pandoc.read(text).blocks[1].content .. pandoc.Inlines("$")
      )
      changed = true
    else
      found:insert(inline)
    end
  end
  return changed and found or nil
end

-- A title with no blank line above it is prose to Pandoc.
local function paragraph(para)
  for k, inline in ipairs(para.content) do
    if
      inline.t == "Str"
      and inline.text:match("^##?$")
      and k > 1
      and para.content[k - 1].t == "SoftBreak"
    then
      local typed = pandoc.utils.stringify(pandoc.Inlines({ table.unpack(para.content, k, k + 2) }))
      para.content:insert(
        shared.slip(
          ("`%s` would show as text. A title needs a blank line above it"):format(typed),
          typed
        )
      )
      return para
    end
  end
end

local function picture(image)
  local kind = not image.src:match("^%a[%w+.-]+:")
    and image.src:gsub("[?#].*", ""):lower():match("%.(%w+)$")
  if kind and not (SHOWN .. PLAYED):includes(kind) then
    local problem = "a browser cannot show %s. Save it as PNG, JPEG, SVG, WebP or GIF"
    return shared.slip(problem:format(image.src), pandoc.path.filename(image.src))
  end
end

-- Quarto has by now run each cell that it can.
local function listing(code)
  local language = (code.classes[1] or ""):match("^{(%a[%w+]*)}$")
    or code.t == "Code" and code.text:match("^{(%a+)[^\n]-} ")
  if language and reading.source():find("```+ *{" .. language .. "[ ,}]") then
    local mistake = shared.slip(
      ("cells are Python, so {%s} would not run. To show it, write ```%s"):format(
        language,
        language
      ),
      "{" .. language
    )
    return code.t == "Code" and mistake or pandoc.Para({ mistake })
  end
end

-- Its closing ::: came after the next slide, which it would swallow.
local function box(div)
  local name = div.classes:find_if(function(class)
    return BOXES:includes(class)
  end)
  for k, block in ipairs(name and div.content or {}) do
    if
      block.t == "Header"
      and block.level <= 2
      and (k > 1 or reading.times_typed(block.identifier) > 0)
    then
      local problem = ("`::: %s` is still open at the title «%s». Close it before"):format(
        name,
        pandoc.utils.stringify(block)
      )
      return pandoc.Para({ shared.slip(problem, name) })
    end
  end
end

-- Pandoc has turned the tabs of a spreadsheet's cells into spaces, so the source says where they were.
local function pasted_tables()
  local tables = {}
  for text in (reading.source():gsub("\r", "") .. "\n\n"):gmatch("(.-)\n[ \t]*\n") do
    local rows = text:gsub("%f[^\n%z]:::[^\n]*", ""):match("^\n*(.-)%s*$")
    if
      rows:find("\n")
      and rows:find("%S\t")
      and not ("\n" .. rows .. "\n"):find("\n[^\t\n]+\n")
    then
      local read, grid = pcall(pandoc.read, rows, "tsv")
      tables[pandoc.utils.stringify(pandoc.read(rows))] = read and grid.blocks[1] or nil
    end
  end
  return tables
end

function typing.mend(doc)
  local tables = reading.source():find("%S\t") and pasted_tables()
  if reading.source():find("%d%$[^$\\^_=%s][^$\\^_=]*%d%$") then -- the walk is slow
    doc = doc:walk({ Inlines = prices })
  end
  return doc:walk({
    Math = formula,
    Image = picture,
    Code = listing,
    CodeBlock = listing,
    Div = box,
    Para = function(para)
      return tables and tables[pandoc.utils.stringify(para)] or paragraph(para)
    end,
  })
end

return typing
