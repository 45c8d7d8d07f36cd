-- Each slide's minutes and routes. They go on its header, as data-minutes and data-routes.
local shared = require("shared")
local timetable, is = {}, shared.is

-- The guide states this rule.
local WORDS_A_MINUTE, LEAST = 130, 1
local MINUTES = { figure = 1, listing = 2, question = 1.5, activity = 3.5 }

function timetable.written(minutes)
  return (("%g"):format(minutes):gsub("%.", shared.data.fields.decimal_point and "." or ","))
end

local function count_words(blocks)
  local spoken = blocks:walk({
    Div = function(div) return is(div, "cue") and {} or nil end,
    Math = function() return pandoc.Str("x") end,
  })
  local count = 0
  for _, block in ipairs(spoken) do count = count + select(2, pandoc.utils.stringify(block):gsub("[^ \n]+", "")) end
  return count
end

local function estimate(slide)
  local has = { question = is(slide.header, "question") }
  local function figure() has.figure = true end
  slide.body:walk({
    traverse = "topdown",
    Image = figure,
    Table = figure,
    Math = function(math) has.figure = has.figure or math.text:match("\\begin") ~= nil end,
    CodeBlock = function() has.listing = true end,
    Div = function(div)
      has.activity = has.activity or div.attributes["data-widget"] ~= nil
      return nil, not is(div, "prose")
    end,
  })
  local look = MINUTES[has.activity and "activity" or has.listing and "listing" or has.figure and "figure"] or 0
  local minutes = count_words(slide.notes) / WORDS_A_MINUTE + look + (has.question and MINUTES.question or 0)
  return math.max(LEAST, math.floor(10 * minutes + 0.5) / 10)
end

local function minutes(slide)
  local given = slide.header.attributes.minutes
  local number = given and tonumber((given:gsub(",", "."):gsub("%s*min%a*%.?$", "")))
  if given and not (number and number >= 0 and number <= 600) then
    slide.body:insert(pandoc.Plain(shared.slip(('minutes="%s" is not a number of minutes'):format(given), "minutes")))
  end
  return number or (slide.header.level == 2 and estimate(slide) or 0)
end

local function marked(slide, class)
  return is(slide.header, class) or slide.block ~= nil and is(slide.block.header, class)
end

-- `ids` is the lecturer's list, where a block stands for its slides of the 90-minute route.
-- `left_out` has those that were written with a minus. A slide's own mention outweighs its block's.
local function on_route(slide, route)
  if slide.follows then return on_route(slide.follows, route) end
  local main = not (marked(slide, "extra") or marked(slide, "appendix-slide"))
  local ids, left_out = pandoc.List(route.ids), pandoc.List(route.left_out)
  local block = slide.block and slide.block.header.identifier or ""
  if left_out:includes(slide.header.identifier) then return false end
  if ids:includes(slide.header.identifier) or is(slide.header, "closing") then return true end
  if left_out:includes(block) then return false end
  if #route.ids == 0 and route.slug == "original" then return is(slide.header, "original") end
  if #route.ids == 0 then return main and not (route.slug == "60" and marked(slide, "optional")) end
  return main and ids:includes(block)
end

-- A deck that marks no slide as the original class's has no such route.
function timetable.drop_unmarked(all)
  local marks = all:find_if(function(slide) return is(slide.header, "original") end)
  shared.data.routes = pandoc.List(shared.data.routes):filter(function(route)
    return marks ~= nil or route.slug ~= "original" or #route.ids > 0
  end)
end

-- The minutes that a route takes.
function timetable.total(all, route)
  local total = 0
  for _, slide in ipairs(all) do
    if timetable.has(slide, route) then total = total + timetable.minutes(slide) end
  end
  return tonumber(("%g"):format(total)) -- without the sum's rounding error
end

-- The render prints these.
local function write_totals(all)
  local totals = shared.data.routes:map(function(route)
    return { name = route.name, minutes = timetable.total(all, route) }
  end)
  shared.write("_build/route-minutes.json", pandoc.json.encode(totals))
end

function timetable.schedule(all)
  timetable.drop_unmarked(all)
  local known = all:map(function(slide) return slide.header.identifier end)
  for _, route in ipairs(shared.data.routes) do
    for _, id in ipairs(pandoc.List(route.ids) .. route.left_out) do
      if not known:includes(id) then
        shared.warn(("The route «%s» lists %s, which is not in the deck."):format(route.name, id))
      end
    end
  end
  local goes_with = {} -- for a divider, the routes of its slides
  for k = #all, 1, -1 do
    local slide, slugs = all[k], pandoc.List()
    local theirs = goes_with[slide]
    if slide.block then goes_with[slide.block] = goes_with[slide.block] or {} end
    for _, route in ipairs(shared.data.routes) do
      if theirs and theirs[route] or not theirs and on_route(slide, route) then
        slugs:insert(route.slug)
        if slide.block then goes_with[slide.block][route] = true end
      end
    end
    slide.header.attributes["data-minutes"] = ("%g"):format(minutes(slide))
    slide.header.attributes["data-timing"] = ("%.0f"):format(60 * timetable.minutes(slide)) -- the speaker window's pace
    slide.header.attributes["data-routes"] = table.concat(slugs, " ")
    slide.header.attributes.minutes = nil
    if marked(slide, "appendix-slide") and not is(slide.header, "appendix-slide") then slide.header.classes:insert("appendix-slide") end
  end
  if shared.is_the_lecture() then write_totals(all) end
end

function timetable.minutes(slide)
  return tonumber(slide.header.attributes["data-minutes"])
end

function timetable.has(slide, route)
  return (" " .. slide.header.attributes["data-routes"] .. " "):find(" " .. route.slug .. " ", 1, true) ~= nil
end

-- "1,5 min · rutas: 90 minutos, 60 minutos"
function timetable.summary(slide)
  local names = pandoc.List(shared.data.routes):filter(function(route) return timetable.has(slide, route) end)
    :map(function(route) return route.name end)
  if #shared.data.routes == 0 then return timetable.written(timetable.minutes(slide)) .. " min" end
  local where = #names > 0 and "rutas: " .. table.concat(names, ", ") or "fuera de las rutas"
  return timetable.written(timetable.minutes(slide)) .. " min · " .. where
end

return timetable
