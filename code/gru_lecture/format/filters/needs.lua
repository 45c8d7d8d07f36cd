-- Text that depends on another slide. With needs="id" it shows only on the routes that hold that
-- slide, and with unless="id" only on those that skip it. browser/deck/routes.js does the showing.
local shared = require("shared")
local needs = {}

function needs.resolve(all)
  local has, by_id = require("timetable").has, {}
  for _, slide in ipairs(all) do
    by_id[slide.header.identifier] = slide
  end

  local function routes_without(slide)
    local found = pandoc.List()
    for _, route in ipairs(shared.data.routes) do
      if not has(slide, route) then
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
    local slide = by_id[needed or unless]
    given.needs, given.unless = nil, nil
    if not slide then -- the lecturer has dropped that slide
      return unless and element or {}
    end
    given["data-routes"] = unless and routes_without(slide)
      or slide.header.attributes["data-routes"]
    given.hidden = unless and "" or nil
    return element
  end

  for _, slide in ipairs(all) do
    slide.body = slide.body:walk({ Div = resolve, Span = resolve })
    slide.notes = slide.notes:walk({ Div = resolve, Span = resolve })
  end
end

return needs
