-- Text that depends on another slide. With needs="id" it shows only on the routes that hold that
-- slide, and with unless="id" only on those that skip it. browser/deck/routes.js does the showing.
local shared = require("shared")
local needs = {}

function needs.resolve(all)
  local routes_of = {}
  for _, slide in ipairs(all) do
    routes_of[slide.header.identifier] = slide.header.attributes["data-routes"]
  end

  local function others(routes)
    local found = pandoc.List()
    for _, route in ipairs(shared.data.routes) do
      if not (" " .. routes .. " "):find(" " .. route.slug .. " ", 1, true) then
        found:insert(route.slug)
      end
    end
    return table.concat(found, " ")
  end

  local function resolve(element)
    local given = element.attributes
    local needed, unless = given.needs, given.unless
    if not (needed or unless) then
      return nil
    end
    local routes = routes_of[needed or unless]
    given.needs, given.unless = nil, nil
    if not routes then -- the lecturer has dropped that slide
      return unless and element or {}
    end
    given["data-routes"] = unless and others(routes) or routes
    given.hidden = unless and "" or nil
    return element
  end

  for _, slide in ipairs(all) do
    slide.body = slide.body:walk({ Div = resolve, Span = resolve })
    slide.notes = slide.notes:walk({ Div = resolve, Span = resolve })
  end
end

return needs
