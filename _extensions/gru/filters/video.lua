-- Video.js, which plays the clips of Quarto's `video` shortcode, reads width="100%" as 100 pixels.
-- A clip with a size in percent becomes fluid instead: as wide as asked, and in its own shape.
local function fluid(raw)
  local tag = raw.text:match('<video id="video_shortcode[^>]*>')
  if not (tag and tag:find('="[%d.]+%%"')) then
    return nil
  end
  local width = tag:match(' width="([%d.]+%%)"') or "100%"
  raw.text = raw.text:gsub(' width="[^"]*"', ""):gsub(' height="[^"]*"', "")
  raw.text = raw.text:gsub(' class="video%-js', function(class)
    return (' style="max-width: %s"%s vjs-fluid'):format(width, class)
  end)
  return raw
end

return { { RawBlock = fluid, RawInline = fluid } }
