"""The lecture's questions in GIFT, which Moodle imports. They are read from the rendered guide."""

import re

from bs4 import BeautifulSoup, Comment, NavigableString, Tag

LETTERS = re.compile("[A-Z][A-Z, ye]*[.)]")  # that start an answer: "B." or "A y C."


def build_quiz(guide: str) -> str:
    questions = BeautifulSoup(guide, "html.parser").select(".asked")
    return "\n".join(write_question(question) for question in questions)


def write_question(question: Tag) -> str:
    """Multiple choice if the answer names options. Otherwise it is an essay, as a poll is."""
    answers = [answer.extract() for answer in question.select(".answer")]
    options = question.select(".options > ol > li")
    right = right_options(answers)
    lines = []
    if right and max(right) < len(options):
        lines = write_options(options, right)
        for box in question.select(".options"):
            box.decompose()
    if answers:
        lines.append(write_feedback(answers))
    opening = f"::{question['data-slide']}::{gift_text(question)} {{"
    return "\n".join([opening, *lines, "}\n"])


def right_options(answers: list[Tag]) -> set[int]:
    """Their positions: 0 for A."""
    for answer in answers:
        letters = str(answer.get("data-right", "")).split()
        if letters:
            return {ord(letter) - ord("A") for letter in letters}
    return set()


def write_options(options: list[Tag], right: set[int]) -> list[str]:
    if len(right) == 1:
        right_mark = "="
        wrong_mark = "~"
    else:
        right_mark = f"~%{100 / len(right):.7g}%"
        wrong_mark = "~%-100%"
    lines = []
    for position, option in enumerate(options):
        mark = right_mark if position in right else wrong_mark
        lines.append(mark + gift_text(option))
    return lines


def write_feedback(answers: list[Tag]) -> str:
    """Without the right option's letter, since Moodle may shuffle the options."""
    feedback = answers[0]
    feedback.extend(answers[1:])
    for bold in feedback.select("strong"):
        if LETTERS.fullmatch(bold.get_text()):
            rest = bold.next_sibling
            if isinstance(rest, NavigableString):
                rest.replace_with(rest.lstrip())
            bold.extract()
            break
    return f"####{gift_text(feedback)}"


def gift_text(node: Tag) -> str:
    simplify_html(node)
    html = node.decode_contents().strip()
    escaped = re.sub(r"([\\~=#{}:])", r"\\\1", html).replace("\n", r"\n")
    # With the format first, a text that starts with %50% or [plain] stays text.
    return f"[html]{escaped}"


def simplify_html(node: Tag) -> None:
    """Leave what Moodle can show without the site's files and styles."""
    for formula in node.select(".math"):
        tex = re.sub(r"\\textcolor\{#\w+\}", "", formula.get_text())
        if "display" in formula["class"]:
            formula.replace_with(rf"\[{tex}\]")
        else:
            formula.replace_with(rf"\({tex}\)")
    for picture in node.select("svg, img"):
        description = picture.get("aria-label") or picture.get("alt") or "Figura"
        picture.replace_with(f"[{description}]")
    for listing in node.select("pre"):
        listing.string = listing.get_text()
    for tag in node.find_all():
        tag.attrs = {}
        if tag.name in ("span", "a"):
            tag.unwrap()
    for part in list(node.descendants):
        if isinstance(part, Comment):
            part.extract()
