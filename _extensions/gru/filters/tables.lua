-- On a page, a wide table scrolls inside a box of its own.
function Table(grid)
  return pandoc.Div(grid, { class = "table-box" })
end
