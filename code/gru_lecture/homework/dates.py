"""The dates in Moodle's worksheet, which it writes in her language and reads only in English."""

import re

MONTHS = [
    *("enero january", "febrero february", "marzo march", "abril april", "mayo may", "junio june"),
    *("julio july", "agosto august", "septiembre setiembre september", "octubre october"),
    *("noviembre november", "diciembre december"),
]
NUMBERS = {name: k for k, names in enumerate(MONTHS, start=1) for name in names.split()}
ISO = re.compile(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d(:\d\d)?")
CLOCK = re.compile(r"(\d\d?):(\d\d)(?::\d\d)?\s*(?:([ap])\.?\s*m\b)?")


def iso_date(text: str) -> str | None:
    """«lunes, 2 de marzo de 2026, 10:00» is 2026-03-02 10:00. None unless the month is a word."""
    if ISO.fullmatch(text := text.strip()):
        return text
    if not (clock := CLOCK.search(text := text.lower())):
        return None
    parts = re.findall(r"\w+", CLOCK.sub("", text))
    months = [NUMBERS[part] for part in parts if part in NUMBERS]
    numbers = sorted(int(part) for part in parts if part.isdecimal())
    if len(months) != 1 or len(numbers) != 2 or numbers[1] < 1000:
        return None
    hour = int(clock[1]) % 12 + 12 * (clock[3] == "p") if clock[3] else int(clock[1])
    return f"{numbers[1]}-{months[0]:02}-{numbers[0]:02} {hour:02}:{clock[2]}"
