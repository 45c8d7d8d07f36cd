"""Convert the worksheet's dates: Moodle writes them in any language, and reads only English."""

import re

MONTH_NAMES = [
    ("enero", "january"),
    ("febrero", "february"),
    ("marzo", "march"),
    ("abril", "april"),
    ("mayo", "may"),
    ("junio", "june"),
    ("julio", "july"),
    ("agosto", "august"),
    ("septiembre", "setiembre", "september"),
    ("octubre", "october"),
    ("noviembre", "november"),
    ("diciembre", "december"),
]
MONTHS = {name: number for number, names in enumerate(MONTH_NAMES, start=1) for name in names}
ISO = re.compile(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d(:\d\d)?")
CLOCK = re.compile(r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d)?\s*(?:(?P<half>[ap])\.?\s*m\b)?")


def iso_date(text: str) -> str | None:
    """«lunes, 2 de marzo de 2026, 10:00» is 2026-03-02 10:00. None unless the month is a word."""
    text = text.strip()
    if ISO.fullmatch(text):
        return text
    text = text.lower()
    clock = CLOCK.search(text)
    if not clock:
        return None
    words = re.findall(r"\w+", CLOCK.sub("", text))
    months = [MONTHS[word] for word in words if word in MONTHS]
    numbers = sorted(int(word) for word in words if word.isdecimal())
    if len(months) != 1 or len(numbers) != 2 or numbers[1] < 1000:
        return None
    day, year = numbers
    hour = int(clock["hour"])
    if clock["half"]:
        hour %= 12
    if clock["half"] == "p":
        hour += 12
    return f"{year}-{months[0]:02}-{day:02} {hour:02}:{clock['minute']}"
