"""The marks that a lecturer may write on a slide. docs/teaching.md says what each does."""

BOX_MARKS = [
    "notes",
    "cue",
    "answer",
    "prose",
    "options",
    "goal",
    "learnt",
    "practice",
    "takeaway",
]
TITLE_MARKS = [
    "optional",
    "extra",
    "original",
    "spare",
    "question",
    "predict",
    "unnumbered",
    "appendix-slide",
]
KEYS = ["visibility", "needs", "unless", "minutes", "part"]
# If one of these is misspelt, students see what the lecturer hid.
HIDING = ["notes", "cue", "answer", "prose", "visibility"]
