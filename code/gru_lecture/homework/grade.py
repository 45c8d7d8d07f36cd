"""Run each notebook in a kernel of its own, check its exercises, and write the marks as CSV."""

import ast
import csv
import io
import logging
import secrets
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL

import nbformat
from joblib import cpu_count
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook
from tqdm import tqdm

from gru_lecture.site.notebook import PRACTICE, exercises, imports
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import read_text, write_atomically

MARKS = "notas.csv"
SECONDS, START_SECONDS, STARTS = 8, 120, 6  # for a cell; for the imports; kernels for a notebook
# What students print is thrown away, so it can neither earn a mark nor fill the memory.
SET_UP = """
import os, sys, torch
sys.stdout = sys.stderr = open(os.devnull, "w")
exit = quit = sys.exit  # IPython's would end the kernel some cells later
torch.set_num_threads(1)
torch.optim.Adam([torch.zeros(1)])  # its first use takes seconds
"""
JUDGE = "__import__('gru_lecture.homework.judge').homework.judge.verdict"
STOPPED = {
    CellTimeoutError: f"No terminó en {SECONDS} segundos.",
    DeadKernelError: "El código cerró el intérprete de Python.",
}
NOT_REACHED = "Sin corregir: el cuaderno se bloqueó o se cerró demasiadas veces."


def run_in_order(set_up: str, steps: dict[str, str], outcomes: dict[str, str]) -> None:
    """In a new kernel and an empty folder. Each step's value, or why it stopped the kernel."""
    cells = [*map(new_code_cell, [set_up, *steps.values()])]
    this_python = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        new_notebook(cells=cells),
        this_python,
        allow_errors=True,
        shutdown_kernel="immediate",
        timeout_func=lambda cell: START_SECONDS if cell is cells[0] else SECONDS,
        log=logging.Logger("quiet", logging.CRITICAL),
    )
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        client.setup_kernel(cwd=folder, cleanup_kc=True, stdout=DEVNULL, stderr=DEVNULL),
    ):
        client.execute_cell(cells[0], 0)
        for k, name in enumerate(steps, start=1):
            try:
                outputs = client.execute_cell(cells[k], k).outputs
            except (CellTimeoutError, DeadKernelError) as error:
                outcomes[name] = STOPPED[type(error)]
                return
            if steps[name].startswith(JUDGE):
                values = [
                    o.data["text/plain"] for o in outputs if o.output_type == "execute_result"
                ]
                outcomes[name] = ast.literal_eval(values[0]) if values else "No se pudo comprobar."


def reasons_for(file: Path, set_up: str, checks: dict[str, str]) -> list[str]:
    """One for each check; empty if it passed. A step that stops the kernel is then left out."""
    try:
        cells = nbformat.reads(read_text(file), as_version=4).cells
        theirs = {f"cell {k}": str(c.source) for k, c in enumerate(cells) if c.cell_type == "code"}
    except Exception:  # nbformat raises many kinds
        return ["El archivo no es un cuaderno de Jupyter legible de hasta 20 MB."] * len(checks)
    outcomes: dict[str, str] = {}
    for _ in range(STARTS):
        steps = {name: code for name, code in (theirs | checks).items() if name not in outcomes}
        with suppress(Exception):  # whatever they do to their kernel, the others are marked
            run_in_order(set_up, steps, outcomes)
        if outcomes.keys() >= checks.keys():
            break
    return [outcomes.get(name, NOT_REACHED) for name in checks]


def as_text(text: str) -> str:
    """A spreadsheet would take a cell that starts with one of these signs for a formula."""
    line = " ".join(text.encode(errors="replace").decode().split())
    return "'" + line if line.startswith(tuple("=+-@")) else line


def handed_in(folder: Path) -> list[Path]:
    """Moodle gives a folder for each student. Jupyter and macOS add hidden copies."""
    names = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    shown = (name for name in names if not any(p.startswith((".", "__MACOSX")) for p in name.parts))
    return [name for name in shown if not name.match("notas*.csv")]


def grade_folder(root: Path, folder: Path) -> Path:
    if not (files := handed_in(folder)):
        raise LectureError(f"{folder}: not a folder with files in it. Unpack the zip first.")
    file, seed = str(root.resolve() / PRACTICE / "checks.py"), secrets.randbelow(2**31)
    checks = {
        name: f"{JUDGE}({file!r}, {name!r}, lambda: {answer}, {seed})"
        for name, answer in exercises(root).items()
    }
    set_up = imports(root) + SET_UP
    logging.getLogger("asyncio").disabled = True  # it reports each kernel that had to be killed
    print(f"Running the code in {len(files)} files, with your rights on this machine.", flush=True)
    rows = csv.writer(table := io.StringIO())
    rows.writerow(["archivo", "total", *(n + end for n in checks for end in ("", ": motivo"))])
    with ThreadPoolExecutor(min(8, cpu_count())) as pool:
        marked = pool.map(lambda name: reasons_for(folder / name, set_up, checks), files)
        for name, reasons in tqdm(
            zip(files, marked, strict=True), "Marking", len(files), unit="file"
        ):
            cells = (x for why in reasons for x in (int(not why), as_text(why or "Correcto.")))
            rows.writerow([as_text(name.as_posix()), reasons.count(""), *cells])
    if (marks := folder / MARKS).exists():  # she may have changed some by hand
        marks.rename(folder / f"notas-{marks.stat().st_mtime_ns}.csv")
    write_atomically(marks, table.getvalue().encode("utf-8-sig"))  # Excel needs the mark
    return marks
