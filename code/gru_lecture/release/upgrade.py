"""Bring a lecturer's folder to the installed release, and keep her work.

A file has three versions: as her release shipped it (the base), hers, and today's. Every change is
worked out before any is made, so an error in one of her files leaves the folder as it was.
"""

import time
from pathlib import Path

import yaml

from gru_lecture.experiments.results import PLANS, Results
from gru_lecture.experiments.update import to_train, withhold_words
from gru_lecture.release import record
from gru_lecture.release.merging import follow_slides, ids, merge
from gru_lecture.release.record import EARLIER, RECORD, SHIPPED, Release
from gru_lecture.site.figures import MANIFEST, OWN, manifest_text, read_manifest
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import bytes_digest, digest, file_digest, read_text, write_atomically
from gru_lecture.store.runs import read_run
from gru_lecture.store.variables import load_variables

FIRST_MANIFEST = "figures/manifest.txt"


class Upgrade:
    def __init__(self, root: Path, base: Release, today: Release) -> None:
        self.root, self.base, self.today = root, base, today
        self.changes: dict[str, bytes | None] = {}  # None removes the file
        self.manifest = read_manifest(root / MANIFEST)
        groups = (entry for group, entry in self.manifest.items() if group != OWN)
        self.drawn = {name: code for entry in groups for name, code in entry["files"].items()}

    def digest(self, name: str) -> str | None:
        return file_digest(self.root / name) if (self.root / name).is_file() else None

    def rewrite(self, name: str, text: str) -> None:
        line_end = "\r\n" if b"\r\n" in (self.root / name).read_bytes() else "\n"
        self.changes[name] = text.replace("\n", line_end).encode()

    def redrawn(self, name: str) -> bool:
        """Whether the code wrote this figure on her machine, and she has not edited it since."""
        if self.manifest and name.endswith(".svg"):
            return digest(read_text(self.root / name)) == self.drawn.get(Path(name).name)
        # 1.0 kept no checksums, and wrote all the figures whenever it wrote its manifest.
        return self.digest(FIRST_MANIFEST) not in (None, self.base.digests.get(FIRST_MANIFEST))

    def plan_file(self, name: str) -> None:
        old, hers, new = (
            self.base.digests.get(name),
            self.digest(name),
            self.today.digests.get(name),
        )
        run, figure = name.startswith("results/"), name.startswith("figures/")
        if hers == new or hers == self.base.merged.get(name, ""):
            return
        if old and not hers and (name.endswith(".qmd") or old == new and not run and not figure):
            return  # she has deleted it, and the lecture does without
        if hers in (old, None) or figure and self.redrawn(name):
            if new or not run:  # an old run stays, since her settings may call for it
                self.changes[name] = (SHIPPED / name).read_bytes() if new else None
        elif old != new and name in self.today.texts:
            self.rewrite(name, merge(name, read_text(self.root / name), self.base, self.today))
        elif old != new and not run:
            ours = "Delete it to get the new one" if new else "This release no longer uses it"
            print(f"kept     {name}, which you changed. {ours}.")

    def plan_mentions(self) -> None:
        """Of the slides and the figures that this release drops."""
        names = record.files_in(self.root, f"{record.PAGES} _variables.yml")
        hers = {name: read_text(self.root / name) for name in names}
        in_use = ids(hers.values()) - ids(self.base.texts.values()) | ids(self.today.texts.values())
        moved = yaml.safe_load(read_text(EARLIER / "moved.yml"))
        moved = {old: new for old, new in moved.items() if old not in in_use}
        dropped = [name for name, data in self.changes.items() if data is None and ".svg" in name]
        for name, text in hers.items():
            text = (self.changes.get(name, text.encode()) or b"").decode().replace("\r\n", "\n")
            if (followed := follow_slides(name, text, moved)) != text:
                self.rewrite(name, followed)
            for figure in dropped:
                if figure in text:  # she shows it, so it is her picture now
                    self.changes.pop(figure, None)

    def plan_manifest(self) -> None:
        """Today's. For a figure that she edited, a render needs to know what she started from."""
        groups = read_manifest(SHIPPED / MANIFEST)
        renewed = {Path(n).parent.name for n, _ in self.today.changed_since(self.base)}
        for group, entry in groups.items():
            for file in entry["files"]:
                name = f"figures/{file}"
                if name not in self.changes and self.digest(name) != self.today.digests[name]:
                    entry["files"][file] = self.drawn.get(file, entry["files"][file])
                    entry["data"] = "" if group.split(".")[1] in renewed else entry["data"]
        own = {group: entry for group, entry in self.manifest.items() if group == OWN}
        self.changes[MANIFEST] = manifest_text(own | groups).encode()

    def apply(self) -> None:
        """The record first says what will be written, so a second try merges nothing twice."""
        backup = self.root / "_backups" / time.strftime("%Y-%m-%d-%H%M%S")
        write_atomically(backup.parent / ".gitignore", "*\n")
        for name in filter(self.digest, self.changes):
            write_atomically(backup / name, (self.root / name).read_bytes())
        self.base.save(backup / RECORD)
        print(f"A copy of each file that changes is in {backup}", flush=True)
        merged = {name: bytes_digest(data) for name, data in self.changes.items() if data}
        self.base.model_copy(update={"merged": self.base.merged | merged}).save(self.root / RECORD)
        for name, data in self.changes.items():
            if data is None:
                (self.root / name).unlink()
            else:
                write_atomically(self.root / name, data)
            if not name.startswith("results/"):
                print("removed " if data is None else "updated ", name)
        if runs := sum(name.startswith("results/") for name in self.changes):
            print(f"updated  {runs} of our runs in results/, and none that you trained")
        self.today.save(self.root / RECORD)


def report_training(results: Results) -> None:
    reasons: dict[str, list[str]] = {}
    for job in (stale := results.stale()):
        path, why = results.path(job), "no run has its settings"
        if path.exists() and read_run(path).revision != PLANS[job.experiment].REVISION:
            why = "its method has changed"
        reasons.setdefault(f"{job.experiment} needs training, since {why}", []).append(job.name)
    for reason, names in reasons.items():
        print(f"{reason}: {', '.join(dict.fromkeys(names))}")
    print(to_train(stale) if stale else "Nothing needs training.")


def upgrade(root: Path) -> None:
    if record.is_checkout(root):
        raise LectureError("This is a checkout, which upgrades with `git pull` or `git merge`.")
    base = record.release_of(root, today := record.shipped())
    if base != today:
        load_variables(root)  # a slip gets its line
        work = Upgrade(root, base, today)
        for name in sorted((base.digests | today.digests).keys() - {MANIFEST}):
            work.plan_file(name)
        work.plan_mentions()
        work.plan_manifest()
        work.apply()
    print(f"This folder is at release {today.version}.")
    try:
        withhold_words(Results(root))
        report_training(Results(root))
    finally:
        record.refuse_conflicts(root)
