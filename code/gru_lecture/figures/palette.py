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
    "RNN": "#dc1238",
    "BiRNN": "#dc1238",
    "GRU": "#2f45f5",
    "BiGRU": "#2f45f5",
    "LSTM": "#187d00",
    "BiLSTM": "#187d00",
}


def channels(color: str) -> list[int]:
    return list(bytes.fromhex(color[1:]))


def towards_white(color: str, share: float) -> str:
    mixed = [round(channel + share * (255 - channel)) for channel in channels(color)]
    return "#" + bytes(mixed).hex()


def luminance(color: str) -> float:
    """As WCAG 2 defines it."""
    red, green, blue = [linear_light(channel / 255) for channel in channels(color)]
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def linear_light(channel: float) -> float:
    """Undo sRGB's gamma."""
    if channel <= 0.04045:
        return channel / 12.92
    return ((channel + 0.055) / 1.055) ** 2.4
