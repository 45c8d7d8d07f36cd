"""Split a text into tokens. The article prints this file as part of its two programs."""

import re
import unicodedata


def tokenize(text: str) -> list[str]:
    """«¡No es bueno!» da ['¡', 'no', 'es', 'bueno', '!']."""
    text = unicodedata.normalize("NFC", text).lower()
    tokens = re.findall(r"\w+|[^\w\s]", text)
    # La red necesita al menos un token, aunque el texto esté vacío.
    return tokens or ["<vacío>"]
