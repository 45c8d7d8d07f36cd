-- The article: each slide is a section, with its `prose` where she typed it and its notes last.
local private, shared, slides = require("private"), require("shared"), require("slides")
local is = shared.is

local function without_cue(part)
  return is(part, "cue") and {} or nil
end

-- A question's notes would give it away, so they go with its last answer.
local function section(slide)
  local notes = slide.notes:walk({ Div = without_cue, Span = without_cue })
  local told = is(slide.header, "question") and private.solution or private.prose
  local answers = #shared.boxes(slide.body, "answer")
  local body = slide.body:walk({
    Div = function(div)
      if is(div, "prose") then
        return told(div.content)
      elseif is(div, "answer") then
        answers = answers - 1
        if answers == 0 then
          div.content, notes = div.content .. notes, {}
        end
        local summary = div.attributes.summary or "Ver la respuesta"
        return private.solution(shared.on_demand(shared.escape(summary), pandoc.Blocks({ div })))
      end
    end,
  })
  return body .. (#notes > 0 and told(notes) or {})
end

return function(all)
  local blocks, practice = pandoc.Blocks({}), {}
  for _, slide in ipairs(all) do
    local header, id = slide.header, { id = slide.header.identifier }
    if header.level == 1 then -- the exercises of the block that ends here
      blocks:extend(practice)
      practice = slides.take(slide, "practice")
      slides.take(slide, "picture")
    end
    blocks:insert(
      #header.content > 0 and pandoc.Header(header.level, header.content, id) or pandoc.Div({}, id)
    )
    local further = header.level == 2 and (is(header, "extra") or is(header, "appendix-slide"))
    local folded = further and #header.content > 0 and not is(header, "bibliography")
    blocks:extend(
      folded and shared.on_demand("Leer la ampliación", section(slide), "further")
        or section(slide)
    )
  end
  return blocks .. practice
end
