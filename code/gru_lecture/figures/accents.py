"""The shades that the pages derive from the institution's colour."""

from colorsys import hls_to_rgb, rgb_to_hls

from gru_lecture.figures.palette import COLORS, channels, luminance, towards_white


def lightened(color: str, share: float) -> str:
    """It keeps its hue and saturation, where mixing a dark colour with white would give grey."""
    hue, light, saturation = rgb_to_hls(*(c / 255 for c in channels(color)))
    lighter = hls_to_rgb(hue, light + share * (1 - light), saturation)
    return "#" + bytes(round(255 * c) for c in lighter).hex()


def accents(accent: str) -> dict[str, str]:
    """The lecturer's colour for bars, lightened to read on ink, and paler still behind text."""
    shades = [towards_white(accent, k / 20) for k in range(21)]
    brighter = [accent, *(lightened(accent, k / 20) for k in range(1, 21))]
    on_ink = next(
        c for c in brighter if luminance(c) + 0.05 >= 7 * (luminance(COLORS["ink"]) + 0.05)
    )
    pale = next(c for c in shades if luminance(c) >= 0.87)
    return {"accent": accent, "accent-light": on_ink, "marker": pale}
