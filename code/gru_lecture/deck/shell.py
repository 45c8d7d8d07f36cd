"""Set up the Jupyter shell that runs the deck's cells and inline expressions."""

import os
import re
import traceback
from pathlib import Path
from types import TracebackType
from typing import Any

from IPython import get_ipython

from gru_lecture.deck.namespace import Namespace
from gru_lecture.deck.spanish import use_decimal_point
from gru_lecture.store.files import lecture_root
from gru_lecture.store.includes import PageSource
from gru_lecture.store.markdown import Code, Section, find_python, split_at_titles
from gru_lecture.store.variables import load_variables

SHOWS_ITS_ERROR = re.compile(r"\berror: *true")  # a cell's option


def set_up_cells() -> None:
    """Numbers get the lecturer's decimal mark, and a string that a cell yields is Markdown."""
    shell = get_ipython()
    if not shell:
        return
    markdown = shell.display_formatter.formatters["text/markdown"]
    markdown.for_type(str, lambda text: text or "<!-- -->")  # or Quarto would show the code
    use_decimal_point(load_variables(lecture_root()).decimal_point)


def protect_built_in_slides() -> None:
    """From here on, no variable changes a built-in slide, and an error names its slide and line."""
    shell = get_ipython()
    if not shell or "QUARTO_DOCUMENT_FILE" not in os.environ:
        return
    root = Path(os.environ["QUARTO_PROJECT_ROOT"])
    page = root / os.environ["QUARTO_DOCUMENT_PATH"] / os.environ["QUARTO_DOCUMENT_FILE"]
    SlideTracker(shell, PageSource(root, page)).attach()


class SlideTracker:
    """Knows which slide the kernel is running.

    Quarto sends the code alone, but in the order of the source. So each piece is looked up in the
    source, from where the last one was found.
    """

    def __init__(self, shell: Any, source: PageSource) -> None:
        self.shell = shell
        self.source = source
        self.namespace = Namespace(shell.user_ns)
        self.slides = split_at_titles(source.text, inside_boxes=True)
        self.pending = find_python(source.text)
        self.code: Code | None = None
        self.slide: Section | None = None

    def attach(self) -> None:
        events = self.shell.events
        for callback in list(events.callbacks["pre_run_cell"]):
            # A warm kernel still has the tracker of the last render.
            if isinstance(getattr(callback, "__self__", None), SlideTracker):
                events.unregister("pre_run_cell", callback)
        events.register("pre_run_cell", self.before_cell)
        self.shell.set_custom_exc((Exception,), self.show_error)
        # IPython has no event for an inline expression.
        self.shell.user_expressions = self.evaluate_expressions

    def move_to(self, text: str) -> None:
        self.code = self.take_pending(text)
        slide = None
        if self.code:
            slide = [each for each in self.slides if each.start <= self.code.start][-1]
        if slide is not self.slide:
            self.slide = slide
            self.namespace.start_slide(slide.id if slide else "")

    def take_pending(self, text: str) -> Code | None:
        """None for code that is not in the source, such as the cells that Quarto adds."""
        for index, code in enumerate(self.pending):
            if code.source.split() == text.split():
                self.pending = self.pending[index + 1 :]
                return code
        return None

    def describe_place(self, lines_below: int = 0) -> str:
        if not self.code or not self.slide:
            return self.source.page.name
        return self.source.place(self.code.start, lines_below, self.slide.title)

    def before_cell(self, info: Any) -> None:
        self.move_to(info.raw_cell)

    def evaluate_expressions(self, expressions: dict[str, str]) -> dict[str, Any]:
        """One at a time, since Quarto asks at once for those of several slides."""
        results = {}
        for key, expression in expressions.items():
            self.move_to(expression)
            result = type(self.shell).user_expressions(self.shell, {key: expression})[key]
            if result["status"] == "error":
                result["ename"] = f"{self.describe_place()}: {result['ename']}"
            results[key] = result
        return results

    def show_error(
        self, shell: Any, kind: type, error: Exception, trace: TracebackType, **options: Any
    ) -> None:
        if self.code and not SHOWS_ITS_ERROR.search(self.code.options):
            blank_start = self.code.source.removesuffix(self.code.source.lstrip())
            lines_below = blank_start.count("\n") + line_in_cell(error, trace) - 1
            error.add_note(f"The cell that failed is at {self.describe_place(lines_below)}.")
        shell.showtraceback((kind, error, trace), **options)


def line_in_cell(error: Exception, trace: TracebackType) -> int:
    """Counted from the cell's first line of code."""
    for frame in traceback.extract_tb(trace):
        if frame.name == "<module>":
            return frame.lineno or 1
    if isinstance(error, SyntaxError):
        return error.lineno or 1
    return 1
