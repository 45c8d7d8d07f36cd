-- The article: each slide is a section, with its `prose` where it was typed and its notes last.
local prediction, private = require("prediction"), require("private")
local shared, slides = require("shared"), require("slides")
local is = shared.is

local SEE_THE_ANSWER = "Ver la respuesta"
-- The closing slide's own title speaks to a class, and a reader has nobody to ask.
local CLOSING_TITLE = "Para seguir"

local function without_cue(part)
  return is(part, "cue") and {} or nil
end

-- `publish` withholds the prose if the settings say so.
local function with_prose(blocks, publish)
  return blocks:walk({
    Div = function(div)
      return is(div, "prose") and publish(div.content) or nil
    end,
  })
end

-- Groups the answers that have nothing to read between them. Returns each group under the number
-- of its first answer, and the last group.
local function group_answers(body)
  local groups, count, last, adjoins = {}, 0, nil, false
  local function interrupt()
    adjoins = false
  end
  body:walk({
    traverse = "topdown",
    Inline = interrupt,
    CodeBlock = interrupt,
    Div = function(div)
      if not is(div, "answer") then
        return nil
      end
      count = count + 1
      if not adjoins then
        last, adjoins = pandoc.Blocks({}), true
        groups[count] = last
      end
      last:insert(div)
      return div, false
    end,
  })
  return groups, last
end

-- A question's notes would give it away, so they go with its last answer.
local function with_folded_answers(body, notes)
  local groups, last = group_answers(body)
  if not last then
    return body .. notes
  end
  last[#last].content:extend(notes)
  local count = 0
  return body:walk({
    traverse = "topdown",
    Div = function(div)
      if not is(div, "answer") then
        return nil
      end
      count = count + 1
      if not groups[count] then
        return {}, false
      end
      local summary = shared.escape(div.attributes.summary or SEE_THE_ANSWER)
      return private.solution(shared.on_demand(summary, groups[count])), false
    end,
  })
end

-- All that follows the first click is in one fold, at the section's end.
local function with_folded_outcome(body, notes, publish)
  local parts = prediction.split(body)
  local shown = with_prose(parts.shown, publish)
  local folded = with_prose(parts.folded, publish) .. notes .. parts.figures
  if #folded == 0 and not parts.in_place then
    return shown
  end
  local fold = shared.on_demand(SEE_THE_ANSWER, folded, "outcome")
  local students_get_some = parts.in_place or #private.without(folded) > 0
  return shown .. (students_get_some and fold or private.always(fold))
end

local function section(slide)
  local publish = is(slide.header, "question") and private.solution or private.prose
  local notes = slide.notes:walk({ Div = without_cue, Span = without_cue })
  if #notes > 0 then
    notes = publish(notes)
  end
  if is(slide.header, "predict") then
    return with_folded_outcome(slide.body, notes, publish)
  end
  return with_folded_answers(with_prose(slide.body, publish), notes)
end

local function heading(header)
  local id = { id = header.identifier }
  if #header.content == 0 then
    return pandoc.Div({}, id)
  end
  return pandoc.Header(header.level, is(header, "closing") and CLOSING_TITLE or header.content, id)
end

local function is_further_reading(header)
  local off_the_routes = is(header, "extra") or is(header, "appendix-slide")
  local has_title = header.level == 2 and #header.content > 0
  return off_the_routes and has_title and not is(header, "bibliography")
end

return function(all)
  local blocks, practice = pandoc.Blocks({}), {}
  for _, slide in ipairs(all) do
    if slide.header.level == 1 then -- the exercises of the block that ends here
      blocks:extend(practice)
      practice = slides.take(slide, "practice")
      slides.take(slide, "picture")
    end
    local content = section(slide)
    if is_further_reading(slide.header) then
      content = shared.on_demand("Leer la ampliación", content, "further")
    end
    blocks:insert(heading(slide.header))
    blocks:extend(content)
  end
  return blocks .. practice
end
