"""Each colour has one meaning, in equations, figures and widgets. All read on white at 4.5:1."""

COLORS = {
    "ink": "#1d2f38",
    "muted": "#55656e",
    "reset": "#c2410c",
    "update": "#0b7568",
    "candidate": "#7b3fb8",
    "state": "#0067a5",
    "forward": "#8f6200",
    "backward": "#b8236b",
    # The networks never share a picture with the gates. Two directions keep their cell's colour.
    **dict.fromkeys(("RNN", "BiRNN"), "#dc1238"),
    **dict.fromkeys(("GRU", "BiGRU"), "#2f45f5"),
    **dict.fromkeys(("LSTM", "BiLSTM"), "#187d00"),
}


def channels(color: str) -> list[int]:
    return list(bytes.fromhex(color[1:]))


def towards_white(color: str, share: float) -> str:
    return "#" + bytes(round(c + share * (255 - c)) for c in channels(color)).hex()


def luminance(color: str) -> float:
    """As WCAG 2 defines it."""
    scaled = (c / 255 for c in channels(color))
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in scaled)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b
