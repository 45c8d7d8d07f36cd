-- Ids that depend on the slide alone. Jupyter draws a cell's at random, and Pandoc counts listings,
-- so a slide would differ from one render to the next and be checked for overflow again.
return {
  Div = function(div)
    if div.attributes.execution_count then
      div.identifier = div.identifier:gsub("^" .. ("%x"):rep(8) .. "$", "")
      div.attributes.execution_count = nil
      return div
    end
  end,
  CodeBlock = function(code)
    if code.identifier == "" and #code.classes > 0 then
      code.identifier = "code" .. pandoc.utils.sha1(code.text):sub(1, 8)
      return code
    end
  end,
}
