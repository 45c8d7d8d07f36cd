"""The `gru-lecture` command. A subcommand imports what is slow to load, if it needs it."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from gru_lecture.deck.spanish import use_decimal_point
from gru_lecture.experiments import update
from gru_lecture.experiments.results import Results
from gru_lecture.release.new import new_lecture
from gru_lecture.release.record import require_this_release
from gru_lecture.site.figures import refresh_figures
from gru_lecture.site.tools import HOOKS_OFF
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import exclusive, lecture_root, write_atomically
from gru_lecture.store.runs import Job
from gru_lecture.store.variables import load_variables


def current_lecture() -> Path:
    root = lecture_root()
    require_this_release(root)
    return root


@contextmanager
def locked_lecture() -> Iterator[Path]:
    """The lecture's folder, in which no other command writes meanwhile."""
    root = current_lecture()
    with exclusive(root):
        yield root


def new(args: argparse.Namespace) -> None:
    """Write a working copy of the lecture into a new folder."""
    new_lecture(args.folder)
    print(f"Written to {args.folder}. Run `gru-lecture render` there.")


def upgrade(_: argparse.Namespace) -> None:
    """Merge a new release with your work: in a clone, run it after `git merge --no-commit`."""
    from gru_lecture.release.upgrade import upgrade

    root = lecture_root()
    with exclusive(root):
        upgrade(root)


def render(args: argparse.Namespace) -> None:
    """Build _site for students and _build/lecturer for you, training what new settings need."""
    from gru_lecture.site.pipeline import render

    with locked_lecture() as root:
        render(root, args.slides, not args.no_train)


def preview(args: argparse.Namespace) -> None:
    """Serve the deck, and render it again after each edit."""
    from gru_lecture.site.preview import preview

    preview(current_lecture(), args.port, not args.no_browser)


def status(_: argparse.Namespace) -> None:
    """Check the settings files, and show which stored runs are current."""
    from gru_lecture.store.brand import load_brand

    root = current_lecture()
    load_variables(root)
    load_brand(root)
    results = Results(root)
    stale = results.stale()
    for experiment in results.sections:
        total = sum(job.experiment == experiment for job in results.jobs)
        names = [job.name for job in stale if job.experiment == experiment]
        line = f"{experiment:9} {total - len(names)} of {total} runs current"
        if names:
            line += f"; stale: {', '.join(dict.fromkeys(names))}"
        print(line)
    code_changes = update.describe_code_changes(results)
    if code_changes:
        print(f"\n{code_changes}")


def select_jobs(results: Results, jobs: list[Job], experiments: list[str]) -> list[Job]:
    """The jobs of the experiments that a command names, or all of them if it names none."""
    for name in experiments:
        if name not in results.sections:
            raise LectureError(f"Unknown experiment {name!r}; use {', '.join(results.sections)}.")
    return [job for job in jobs if not experiments or job.experiment in experiments]


def train(args: argparse.Namespace) -> None:
    """Train the runs that are not current. An interrupted training resumes."""
    if args.workers is not None and not 1 <= args.workers <= 256:
        raise LectureError("--workers must be from 1 to 256.")
    with locked_lecture() as root:
        results = Results(root)
        wanted = results.jobs if args.force else results.stale()
        jobs = select_jobs(results, wanted, args.experiments)
        if jobs:
            update.train(results, jobs, args.workers)
    print(f"Trained {len(jobs)} runs")


def keep(args: argparse.Namespace) -> None:
    """Keep the runs that an edit of the code made stale, if the edit computes the same numbers."""
    with locked_lecture() as root:
        results = Results(root)
        jobs = select_jobs(results, results.stale_from_code(), args.experiments)
        for job in jobs:
            results.keep(job)
    print(f"Kept {len(jobs)} runs")


def figures(args: argparse.Namespace) -> None:
    """Draw every figure again, or copy them to a folder. One that you have edited is kept."""
    with locked_lecture() as root:
        use_decimal_point(load_variables(root).decimal_point)
        default = "_build/png" if args.format == "png" else "figures"
        folder = args.folder or root / default
        in_place = folder.resolve() == (root / "figures").resolve()
        refresh_figures(Results(root), everything=in_place)
        drawn = sorted(root.glob("figures/*.svg"))
        if args.format == "png":
            from gru_lecture.site.png import export_png  # loads Playwright

            export_png(root, drawn, folder)
        else:
            for svg in drawn:
                write_atomically(folder / svg.name, svg.read_bytes())
    print(f"{len(drawn)} figures are in {folder}")


def homework(_: argparse.Namespace) -> None:
    """Try the homework's solution, show its code as students get it, and write its notebook."""
    from gru_lecture.homework.build import build_homework
    from gru_lecture.homework.describe import describe_homework
    from gru_lecture.site.places import LECTURER
    from gru_lecture.store.brand import load_brand

    with locked_lecture() as root:
        print(describe_homework(root))
        notebook = build_homework(root, load_variables(root), load_brand(root))
        file = root / LECTURER / "tarea.ipynb"
        write_atomically(file, notebook)
    print(f"Wrote {file}")


def grade(args: argparse.Namespace) -> None:
    """Mark the homework from the results saved in the notebooks. No student's code runs."""
    from gru_lecture.homework.grade import grade_submissions

    root = current_lecture()
    use_decimal_point(load_variables(root).decimal_point)
    report = grade_submissions(
        root, args.submissions, args.worksheet, args.scale, args.homework, args.replace
    )
    print(report)


def publish(_: argparse.Namespace) -> None:
    """Build the site and push it to the branch gh-pages of origin."""
    from gru_lecture.site.publish import publish

    publish(current_lecture())


def hook(args: argparse.Namespace) -> None:
    """What a plain `quarto render` runs before and after; see _quarto.yml."""
    if os.environ.get(HOOKS_OFF):  # the render that started Quarto holds the lock
        return
    root = lecture_root()
    with exclusive(root):
        if args.when == "before":
            from gru_lecture.site.hooks import before_quarto

            before_quarto(current_lecture())
        else:
            from gru_lecture.site.hooks import after_quarto

            after_quarto(root)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser("gru-lecture", description="A lecture on GRUs and BiRNNs.")
    top.add_argument("--version", action="version", version=f"%(prog)s {version(top.prog)}")
    commands = top.add_subparsers(required=True, metavar="command")

    def add_command(action: Callable[[argparse.Namespace], None]) -> Callable[..., object]:
        """Add a command with the function's name and docstring. Return its `add_argument`."""
        summary = action.__doc__
        command = commands.add_parser(action.__name__, help=summary, description=summary)
        command.set_defaults(action=action)
        return command.add_argument

    option = add_command(new)
    option("folder", type=Path, help="a folder that is empty or does not exist")

    add_command(upgrade)

    option = add_command(render)
    option("--slides", action="store_true", help="render the deck alone")
    option("--no-train", action="store_true", help="stop if a run is stale")

    option = add_command(preview)
    option("--port", type=int, default=0, help="default: any free port")
    option("--no-browser", action="store_true", help="do not open a browser")

    add_command(status)

    option = add_command(train)
    option("experiments", nargs="*", help="sections of experiments.yml; default: all")
    option("--force", action="store_true", help="train the current runs again too")
    option("--workers", type=int, help="parallel runs; default: one a core, up to 8")

    option = add_command(keep)
    option("experiments", nargs="*", help="sections of experiments.yml; default: all")

    option = add_command(figures)
    option("folder", type=Path, nargs="?", help="default: figures/, or _build/png")
    option("--format", choices=["svg", "png"], default="svg", help="default: svg")

    add_command(homework)

    option = add_command(grade)
    option("submissions", type=Path, help="a folder, or Moodle's zip as downloaded")
    option("--worksheet", type=Path, help="Moodle's grading worksheet, to fill in a copy")
    option("--scale", type=float, help="top mark; default: the worksheet's, or the weights'")
    option("--replace", action="store_true", help="overwrite the worksheet's own marks")
    option("--homework", type=Path, help="the source that you gave out, if it has changed since")

    add_command(publish)

    option = add_command(hook)
    option("when", choices=["before", "after"])
    return top


def main(arguments: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows lacks some letters
        sys.stdout.reconfigure(errors="backslashreplace")
    args = parser().parse_args(arguments)
    try:
        args.action(args)
    except (LectureError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
