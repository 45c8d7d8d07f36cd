"""The runs that a lecture's settings call for, and whether each stored one is current."""

from pathlib import Path
from types import SimpleNamespace
from typing import Any

from pydantic import create_model

from gru_lecture.experiments import EXPERIMENTS, part
from gru_lecture.experiments.digests import released, today
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import digest, file_digest
from gru_lecture.store.runs import Job, Run, read_run, write_run
from gru_lecture.store.yaml_file import FORMAT, Section, load_yaml

PLANS = {name: part(name, "plan") for name in EXPERIMENTS}
# A folder runs only the experiments that its file names.
SECTIONS: dict[str, Any] = {name: (plan.Settings, None) for name, plan in PLANS.items()}
SettingsFile = create_model("SettingsFile", __base__=Section, version=(int, FORMAT), **SECTIONS)


class UnknownName(LectureError):
    def __init__(self, kind: str, name: str, valid: Any) -> None:
        super().__init__(f"No {kind} {name!r}; choose from {', '.join(dict.fromkeys(valid))}.")


class Settings(SimpleNamespace):
    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"experiments.yml has no section {name!r}")


class Results:
    """A lecture folder's stored runs: `Results(".").values(experiment, run, metric)`."""

    def __init__(self, root: Path | str) -> None:
        self.root = Path(root)
        given = load_yaml(self.root / "experiments.yml", SettingsFile)
        self.sections = {name: s for name in EXPERIMENTS if (s := getattr(given, name))}
        self.settings = Settings(**self.sections)
        self.jobs: list[Job] = [j for name, s in self.sections.items() for j in PLANS[name].jobs(s)]
        self._read: dict[Path, Run] = {}
        self._files: dict[str, str] = {}

    def path(self, job: Job) -> Path:
        folder = self.root / "results" / job.experiment / job.folder
        return folder / f"{job.name}-seed{job.seed}.json"

    def checksums(self, job: Job) -> dict[str, str]:
        """Of those of the job's files that are here. An absent one makes nothing stale."""
        for name in job.files:
            if name not in self._files and (self.root / name).is_file():
                self._files[name] = file_digest(self.root / name)
        return {name: self._files[name] for name in job.files if name in self._files}

    def stored(self, job: Job) -> Run | None:
        """The job's run, unless it is missing or was made with other settings, data or code."""
        path = self.path(job)
        if path not in self._read and path.exists():
            run = read_run(path)
            same_data = self.checksums(job).items() <= run.files.items()
            wanted = job.seed, job.settings, PLANS[job.experiment].REVISION
            same_code = (run.code or released(job.experiment)) == today(job.experiment)
            if (run.seed, run.settings, run.revision) == wanted and same_data and same_code:
                self._read[path] = run
        return self._read.get(path)

    def stale(self) -> list[Job]:
        """The jobs with no run to show."""
        return [job for job in self.jobs if self.stored(job) is None]

    def save(self, job: Job, metrics: dict[str, Any], environment: dict[str, str]) -> None:
        plan, code = PLANS[job.experiment], today(job.experiment)
        self._read[self.path(job)] = run = Run(
            seed=job.seed,
            revision=plan.REVISION,
            fingerprint=digest([job.seed, job.settings, plan.REVISION]),
            settings=job.settings,
            corpus="own" if job.files else plan.CORPUS,
            files=self.checksums(job),
            code=None if code == released(job.experiment) else code,
            environment=environment,
            checksum=digest(metrics),
            metrics=metrics,
        )
        write_run(self.path(job), run)

    def runs(self, experiment: str, name: str) -> list[Run]:
        """One run for each seed."""
        if experiment not in self.sections:
            raise UnknownName("experiment", experiment, self.sections)
        jobs, runs = [job for job in self.jobs if job.experiment == experiment], []
        for job in jobs:
            if job.name == name:
                if (run := self.stored(job)) is None:
                    raise LectureError(f"{self.path(job)}: stale. Run `gru-lecture train`.")
                runs.append(run)
        if not runs:
            raise UnknownName(f"run of {experiment} named", name, (job.name for job in jobs))
        return runs

    def values(self, experiment: str, name: str, metric: str) -> list[Any]:
        """A metric of each seed."""
        runs = self.runs(experiment, name)
        common = [key for key in runs[0].metrics if all(key in run.metrics for run in runs)]
        if metric not in common:
            raise UnknownName(f"metric of {experiment}/{name} named", metric, common)
        return [run.metrics[metric] for run in runs]

    def first(self, experiment: str, name: str) -> dict[str, Any]:
        """The metrics of the first seed."""
        return self.runs(experiment, name)[0].metrics
