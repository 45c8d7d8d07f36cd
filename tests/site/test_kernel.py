"""Quarto's daemon keeps the kernel warm, but never with old code. Quarto ends with the command."""

import re
import sys

import psutil
import pytest

from support import NO_BROWSER, copy_lecture, read, run, start, wait_for, write

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="no daemon")]
SLIDE = """## Título {#uno}

```{python}
import os
from pathlib import Path

import beside

print(f"kernel={os.getpid()} {beside.WORD} {os.environ['OTHER_WORD']} {Path.cwd().name}")
if beside.WORD == "vecino":
    Path("beside.py").write_text("WORD = 'cambiado'")  # as if saved while the render runs
```

```{python}
import matplotlib.pyplot as plt
plt.figure(figsize=(4, 1)).gca().plot([1, 2]);
```
"""


def test_a_kernel_is_kept_until_the_code_changes(tmp_path):
    def kernel_of_a_render(word):
        run("gru-lecture", "render", "--slides", cwd=folder, **NO_BROWSER)
        page = read(folder / "_site" / "slides" / "index.html")
        assert "figure-revealjs" in page  # the plot
        return int(re.search(rf"kernel=(\d+) {word} lejano slides", page)[1])

    folder = copy_lecture(tmp_path / "lecture")
    write(folder / "slides" / "_lecture.qmd", SLIDE)
    write(folder / "slides" / "beside.py", "WORD = 'vecino'")
    write(folder / "_environment", "OTHER_WORD=lejano\n")
    first = kernel_of_a_render("vecino")
    assert first != kernel_of_a_render("cambiado") == kernel_of_a_render("cambiado")


@pytest.mark.parametrize("command", [["render", "--slides"], ["preview", "--no-browser"]])
def test_a_terminated_command_takes_its_quarto_with_it(tmp_path, command):
    def descendants():
        return psutil.Process(process.pid).children(recursive=True)

    folder = copy_lecture(tmp_path / "lecture")
    process = start("gru-lecture", *command, cwd=folder)
    with process.stdout:
        next(line for line in process.stdout if "Rendering" in line)
        wait_for(lambda: len(descendants()) >= 3)
        family = descendants()
        process.terminate()
        assert "Traceback" not in process.stdout.read()
    assert process.wait() != 0
    wait_for(lambda: all(map(ended, family)), seconds=5)


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
