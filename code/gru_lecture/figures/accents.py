"""The shades that the pages derive from the institution's colour, as CSS variables."""

from colorsys import hls_to_rgb, rgb_to_hls

from gru_lecture.figures.palette import COLORS, channels, luminance, towards_white

WHITE = "#ffffff"
READABLE, VERY_READABLE = 4.5, 7  # the contrasts that WCAG 2 asks of text, at levels AA and AAA
PALE = 0.87  # the luminance at which every colour of the palette still reads on a background
STEPS = [step / 20 for step in range(21)]


def contrast(one: str, other: str) -> float:
    """The contrast ratio of two colours, as WCAG 2 defines it."""
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def towards_black(color: str, share: float) -> str:
    return "#" + bytes(round(channel * (1 - share)) for channel in channels(color)).hex()


def lightened(color: str, share: float) -> str:
    """Keep the hue and the saturation, where mixing a dark colour with white would give grey."""
    hue, light, saturation = rgb_to_hls(*(channel / 255 for channel in channels(color)))
    lighter = hls_to_rgb(hue, light + share * (1 - light), saturation)
    return "#" + bytes(round(255 * channel) for channel in lighter).hex()


def cover_colors(accent: str) -> dict[str, str]:
    """Colour the cover and the dividers, which are dark, so that the accent itself shows on them.

    A light accent is the band behind the title and the colour of the subtitles. Any other accent
    is the whole background, darkened only as much as white text needs.
    """
    ink = COLORS["ink"]
    if contrast(accent, ink) >= READABLE:
        return {
            "cover": ink,
            "title-band": accent,
            "title": ink,
            "subtitle": accent,
            "picture-saturation": "100%",
        }
    shades = [towards_black(accent, share) for share in STEPS]
    cover = next(shade for shade in shades if contrast(shade, WHITE) >= READABLE)
    return {
        "cover": cover,
        "title-band": cover,
        "title": WHITE,
        "subtitle": WHITE,
        "picture-saturation": "0%",  # the figures' colours would clash with this background
    }


def accents(accent: str) -> dict[str, str]:
    """Return the accent, two lighter shades of it to go behind text, and the cover's colours."""
    brighter = [lightened(accent, share) for share in STEPS]
    light = next(shade for shade in brighter if contrast(shade, COLORS["ink"]) >= VERY_READABLE)
    tints = [towards_white(accent, share) for share in STEPS]
    marker = next(tint for tint in tints if luminance(tint) >= PALE)
    return {"accent": accent, "accent-light": light, "marker": marker} | cover_colors(accent)
