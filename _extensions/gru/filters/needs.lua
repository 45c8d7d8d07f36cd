-- Text that depends on another slide. With needs="id" it shows only on the routes that hold that
-- slide, and with unless="id" only on those that skip it. browser/deck/routes.js does the showing.
-- What names an absent slide gets data-absent, so that the site's checks can report a mistyped id.
local shared = require("shared")
local needs = {}

-- What else a link may lead to: the cover, a reference, a subtitle or anything with a typed id.
local function is_anchor(all, id)
  local found = id == "title-slide" or id:match("^ref%-") or require("reading").times_typed(id) > 0
  for _, slide in ipairs(all) do
    slide.body:walk({
      Header = function(header)
        found = found or header.identifier == id
      end,
    })
  end
  return found
end

-- `hidden` is the set of the ids of the slides that the lecturer hid.
function needs.resolve(all, hidden)
  local by_id = {}
  for _, slide in ipairs(all) do
    by_id[slide.header.identifier] = slide
  end

  local function resolve(element)
    local given = element.attributes
    local id, unless = given.needs or given.unless, not given.needs
    if not id then
      return nil
    end
    given[unless and "unless" or "needs"] = nil
    if by_id[id] then
      given[unless and "data-without-slide" or "data-with-slide"] = id
      given.hidden = unless and "" or nil
    else
      given["data-absent"] = not hidden[id] and id or nil
      if not unless then
        element.content, given.hidden = {}, ""
      end
    end
    return element
  end

  local function unlink(link)
    local id = link.target:match("^#/?([^%d/][^/]*)$")
    if id and not by_id[id] and (hidden[id] or not is_anchor(all, id)) then
      return pandoc.Span(link.content, { ["data-absent"] = not hidden[id] and id or nil })
    end
  end

  local filter = { Div = resolve, Span = resolve, Link = unlink }
  for _, slide in ipairs(all) do
    slide.body, slide.notes = slide.body:walk(filter), slide.notes:walk(filter)
  end
end

return needs
