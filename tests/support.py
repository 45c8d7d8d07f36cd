"""What the tests share besides fixtures."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import yaml

from gru_lecture.release.new import new_lecture

ROOT = Path(__file__).parents[1]
NO_BROWSER = {"GRU_LECTURE_BROWSER": "none"}  # for a render whose slides need not be measured
GIT_IDENTITY = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "test"), ("EMAIL", "test@example.org"))
}


def missing(reason):
    """Skip on a lecturer's machine; fail under CI, which must have everything."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def read(path):
    return path.read_text(encoding="utf-8")


def write(path, text):
    path.write_text(text, encoding="utf-8")


def edit(path, old, new):
    assert old in read(path)
    write(path, read(path).replace(old, new, 1))


def recipe(page, title, language):
    """The first listing in that language under a title of the docs."""
    section = read(ROOT / "docs" / f"{page}.md").split(f"# {title}\n")[1]
    return re.search(rf"```{language}\n(.*?)```", section, re.DOTALL)[1]


def configure(path, changes):
    """Set keys of a YAML file, each named by its dotted path."""
    settings = yaml.safe_load(read(path))
    for name, value in changes.items():
        *parents, key = name.split(".")
        section = settings
        for parent in parents:
            section = section[parent]
        section[key] = value
    write(path, yaml.safe_dump(settings, sort_keys=False, allow_unicode=True))


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


def start(*command, cwd, **environment):
    variables = os.environ | GIT_IDENTITY | environment  # None unsets one
    return subprocess.Popen(
        [shutil.which(command[0]), *map(str, command[1:])],
        cwd=cwd,
        env={name: str(value) for name, value in variables.items() if value is not None},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def run(*command, cwd, fails=False, **environment):
    """The command's output, both streams together."""
    process = start(*command, cwd=cwd, **environment)
    output, _ = process.communicate()
    assert bool(process.returncode) == fails, output
    return output


def wait_for(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


def copy_lecture(folder):
    """A working copy that needs no network to render."""
    new_lecture(folder)
    return lend_packages(folder)


def unpack(commit, base):
    """The folder that `gru-lecture new` wrote in that release."""
    archive = Path(os.environ.get("GRU_LECTURE_RELEASES", "releases")) / f"{commit}.tar.gz"
    if not archive.exists():
        missing(f"GRU_LECTURE_RELEASES names no folder that holds {archive.name}")
    with tarfile.open(archive) as files:
        files.extractall(base, filter="data")
    return base / "clase"


def lend_packages(folder):
    """Links to the checkout's npm packages, since with the linters they take long to copy."""
    (folder / "node_modules").mkdir()
    for package in (ROOT / "node_modules").glob("[!.]*"):
        (folder / "node_modules" / package.name).symlink_to(package)
    return folder


def short_lecture(folder, slides):
    """A working copy with only these slides. If they have no cell, a render starts no kernel."""
    write(copy_lecture(folder) / "slides" / "_lecture.qmd", slides)
    edit(folder / "slides" / "index.qmd", "jupyter: python3\n", "")
    return folder


def forget_corpora():
    """Empty what the package keeps in memory of a corpus."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("gru_lecture.data.", "gru_lecture.experiments.")):
            for value in vars(module).values():
                if hasattr(type(value), "cache_clear"):
                    value.cache_clear()


def stand_in(folder, name, script):
    """A PATH on which this shell script takes the place of a program."""
    folder.mkdir(exist_ok=True)
    write(folder / name, f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


def parse_gift(file):
    """With gift-pegjs, an independent parser."""
    parse = "require('gift-pegjs').parse(require('fs').readFileSync(process.argv[1], 'utf8'))"
    return json.loads(run("node", "-p", f"JSON.stringify({parse})", file, cwd=ROOT))


def commit_all(folder):
    run("git", "init", "--initial-branch=main", cwd=folder)
    run("git", "add", "--all", cwd=folder)
    run("git", "commit", "--message=Lecture", cwd=folder)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serve(folder):
    """The folder's address on a server that this test owns."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
