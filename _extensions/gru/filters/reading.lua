-- What only the source, or Pandoc's log of reading it, can tell, such as which ids were typed.
local reading = {}

-- What Pandoc read: the page with its includes and the results of its cells.
local read
function reading.source()
  if not read then
    local file <close> = assert(io.open(PANDOC_STATE.input_files[1], "rb"))
    read = file:read("a")
  end
  return read
end

local function logged(kind)
  local messages = pandoc.json.decode(pandoc.json.encode(PANDOC_STATE.log))
  return pandoc.List(messages):filter(function(message)
    return message.type == kind
  end)
end

function reading.times_typed(id)
  local text, literal = reading.source(), id:gsub("%p", "%%%0")
  local _, in_braces = text:gsub("[{ ]#" .. literal .. "[%s}]", "")
  return in_braces + select(2, text:gsub("id=[\"']" .. literal .. "[\"']", ""))
end

-- A plain title gives way to an id that was typed further on. Two typed ids stay, and are reported.
function reading.free_typed_ids(doc)
  for _, message in ipairs(logged("DuplicateIdentifier")) do
    local id = reading.times_typed(message.contents) == 1 and message.contents
    doc = doc:walk({
      Header = function(header)
        if header.identifier == id then
          header.identifier, id = id .. "-0", nil
          return header
        end
      end,
    })
  end
  return doc
end

-- An id that Pandoc made from a title would spell out a cue in that title.
function reading.without_secret_ids(doc)
  return doc:walk({
    Header = function(header)
      local public = require("private").without(pandoc.Blocks({ pandoc.Plain(header.content) }))
      local words = pandoc.utils.stringify(public)
      if
        words ~= pandoc.utils.stringify(header) and reading.times_typed(header.identifier) == 0
      then
        header.identifier = pandoc.read("# " .. words).blocks[1].identifier
        return header
      end
    end,
  })
end

return reading
