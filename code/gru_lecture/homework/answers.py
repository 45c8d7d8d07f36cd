"""Find a student's written answers, also when they are not in the cell that was made for them.

An answer that is found elsewhere is a guess, so it is flagged. The total then waits for the
lecturer's points, where an answer that was overlooked would have earned a silent 0.
"""

from collections import defaultdict
from itertools import pairwise

from gru_lecture.homework.handout import MASTHEAD_RULE, make_cells
from gru_lecture.homework.notebooks import Cell
from gru_lecture.homework.questions import LABEL, find_replies
from gru_lecture.homework.recorder import MAX_TEXT, is_written, split_label
from gru_lecture.homework.source import Homework
from gru_lecture.homework.trials import NOT_PYTHON

NO_QUESTION = ""


def only_letters(text: str) -> str:
    """Keep the letters and digits, since editors change spaces, line ends and punctuation."""
    return "".join(filter(str.isalnum, text))


def read_label(source: str, templates: dict[str, str | None]) -> tuple[str, str]:
    """Return the question that a cell's `%%respuesta` line names, and the text around that line."""
    lines = source.split("\n")
    for row, line in enumerate(lines):
        if line.lstrip().startswith(LABEL):
            rest = line.lstrip().removeprefix(LABEL)
            question, text = split_label(rest, "\n".join(lines[row + 1 :]), templates)
            return question, "\n".join([*lines[:row], text]).strip()
    return NO_QUESTION, ""


def read_strings(source: str, templates: dict[str, str | None]) -> dict[str, str]:
    """Return the answers that are typed as strings in calls of `reply`, with no escape applied."""
    try:
        return {reply.question: reply.text for reply in find_replies(source) if reply.text}
    except NOT_PYTHON:  # a quote or a backslash in the answer broke the cell
        text = source.partition('"""')[2].rpartition('"""')[0].strip()
        return {key: text for key in templates if f'reply("{key}"' in source}


def shorten(text: str) -> str:
    return text if len(text) <= MAX_TEXT else f"{text[:MAX_TEXT]} […]"


class AnswerFinder:
    """Tells a student's text from the homework's own by comparing their lines."""

    def __init__(self, homework: Homework) -> None:
        self.homework = homework
        self.templates = homework.templates
        self.handout = [cell.source for cell in make_cells(homework, solved=False)]
        self.known_lines = {only_letters(line) for line in "\n".join(self.handout).split("\n")}
        # The first line of each cell, and the question whose cell follows it, if any.
        self.question_after: dict[str, str] = {}
        for source, following in pairwise(self.handout):
            title = only_letters(source.partition("\n")[0])
            self.question_after[title] = read_label(following, self.templates)[0]
        self.question_after.pop("", None)

    def read_answer_cell(self, cell: Cell) -> dict[str, str]:
        """Return the text of each question that the cell names. Most cells name none."""
        if LABEL in cell.source:
            question, text = read_label(cell.source, self.templates)
            if question:
                return {question: text}
        strings = read_strings(cell.source, self.templates) if cell.is_code else {}
        return {key: text for key, text in strings.items() if key in self.templates}

    def read_stray_text(self, cell: Cell, question: str) -> str:
        """Return what the student wrote in a cell that names no question, if it could be an answer.

        `question` is the one under whose statement the cell is.
        """
        if cell.source.lstrip().startswith(LABEL):  # with the question's name deleted or changed
            return read_label(cell.source, self.templates)[1]
        if cell.source in self.handout or MASTHEAD_RULE in cell.source:
            return ""
        if cell.is_code and not question:  # an exercise
            return ""
        lines = [line for line in cell.source.split("\n") if only_letters(line)]
        new_lines = [line for line in lines if only_letters(line) not in self.known_lines]
        if new_lines != lines and not question:  # a statement that has been mended since
            return ""
        return "\n".join(new_lines)

    def sort_cells(self, cells: list[Cell]) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
        """Return the texts that name their question, and those that do not, by question."""
        named: dict[str, list[str]] = defaultdict(list)
        stray: dict[str, list[str]] = defaultdict(list)
        question = NO_QUESTION  # the one under whose statement or cell the reading is
        for cell in cells:
            answers = self.read_answer_cell(cell)
            for key, text in answers.items():
                if is_written(text, self.templates[key]) and text not in named[key]:
                    named[key].append(text)
            if answers:
                question = list(answers)[-1]
                continue
            title = only_letters(cell.source.partition("\n")[0])
            question = self.question_after.get(title, question)
            text = self.read_stray_text(cell, question)
            if is_written(text, self.templates.get(question)):
                stray[question].append(text)
        return named, stray

    def find(self, cells: list[Cell], saved: dict[str, str]) -> tuple[dict[str, str], list[str]]:
        """Return the answers, and the flags that they call for.

        `saved` has what running each cell recorded. A cell's own text goes before that, since it
        is exact and may be newer.
        """
        named, stray = self.sort_cells(cells)
        unclaimed = list(stray[NO_QUESTION])
        for key in self.templates:
            if named[key]:
                unclaimed += stray[key]
        answers = {}
        flags = []
        for key, question in self.homework.questions.items():
            texts = named[key]
            if not texts and is_written(saved.get(key, ""), question.template):
                texts = [saved[key]]
            earns_points = question.weight > 0 and question.template is not None
            if earns_points and texts and stray[key]:
                flags.append(f"Hay más texto junto a la respuesta {key}: mira el cuaderno.")
            elif earns_points and not texts and (stray[key] or unclaimed):
                texts = stray[key] or unclaimed
                flags.append(f"La respuesta {key} no está en su celda; se muestra otro texto suyo.")
            if texts:
                answers[key] = shorten("\n\n".join(texts))
        return answers, flags
