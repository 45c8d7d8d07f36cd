"""The runs that a lecture's settings call for, and whether each stored one is current."""

from pathlib import Path
from types import SimpleNamespace
from typing import Any

from pydantic import create_model

from gru_lecture.experiments import EXPERIMENTS, part
from gru_lecture.experiments.digests import changed_definitions, code_edits
from gru_lecture.store.errors import LectureError
from gru_lecture.store.files import digest, file_digest
from gru_lecture.store.runs import Job, Run, read_run, write_run
from gru_lecture.store.yaml_file import FORMAT, Section, load_yaml

PLANS = {name: part(name, "plan") for name in EXPERIMENTS}
# A folder runs only the experiments that its file names.
SECTIONS: dict[str, Any] = {name: (plan.Settings, None) for name, plan in PLANS.items()}
SettingsFile = create_model("SettingsFile", __base__=Section, version=(int, FORMAT), **SECTIONS)
UNRECORDED_EDITS = "(edits from before release 4.0.0, whose runs do not say what was edited)"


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
        self.sections = {name: getattr(given, name) for name in EXPERIMENTS if getattr(given, name)}
        self.settings = Settings(**self.sections)
        self.jobs: list[Job] = []
        for name, section in self.sections.items():
            self.jobs += PLANS[name].jobs(section)
        self._current: dict[str, Run] = {}  # by the job's file
        self._checksums: dict[str, str] = {}

    def path(self, job: Job) -> Path:
        return self.root / job.file

    def checksums(self, job: Job) -> dict[str, str]:
        """The checksum of each of the job's data files. An absent file makes nothing stale."""
        for name in job.files:
            if name not in self._checksums and (self.root / name).is_file():
                self._checksums[name] = file_digest(self.root / name)
        return {name: self._checksums[name] for name in job.files if name in self._checksums}

    def matching_run(self, job: Job) -> Run | None:
        """The job's run, if it has the job's settings and data, whatever code trained it."""
        path = self.path(job)
        if not path.exists():
            return None
        run = read_run(path)
        same_settings = run.seed == job.seed and run.settings == job.settings
        same_method = run.revision == PLANS[job.experiment].REVISION
        same_data = self.checksums(job).items() <= run.files.items()
        return run if same_settings and same_method and same_data else None

    def changed_code(self, job: Job) -> list[str]:
        """The definitions whose change is the only reason why the job's run is stale."""
        run = None if job.file in self._current else self.matching_run(job)
        return code_changes(job, run) if run else []

    def stored(self, job: Job) -> Run | None:
        """The job's run, unless it is missing or was made with other settings, data or code."""
        if job.file not in self._current:
            run = self.matching_run(job)
            if run and not code_changes(job, run):
                self._current[job.file] = run
        return self._current.get(job.file)

    def stale(self) -> list[Job]:
        """The jobs with no run to show."""
        return [job for job in self.jobs if self.stored(job) is None]

    def stale_from_code(self) -> list[Job]:
        return [job for job in self.stale() if self.changed_code(job)]

    def save(self, job: Job, metrics: dict[str, Any], environment: dict[str, str]) -> None:
        plan = PLANS[job.experiment]
        run = Run(
            seed=job.seed,
            revision=plan.REVISION,
            fingerprint=digest([job.seed, job.settings, plan.REVISION]),
            settings=job.settings,
            corpus="own" if job.files else plan.CORPUS,
            files=self.checksums(job),
            edits=code_edits(job) or None,
            environment=environment,
            checksum=digest(metrics),
            metrics=metrics,
        )
        write_run(self.path(job), run)
        self._current[job.file] = run

    def keep(self, job: Job) -> None:
        """Record that today's code would give the job's stored run."""
        run = read_run(self.path(job))
        run.edits = code_edits(job) or None
        run.code = None
        write_run(self.path(job), run)

    def runs(self, experiment: str, name: str) -> list[Run]:
        """One run for each seed."""
        if experiment not in self.sections:
            raise UnknownName("experiment", experiment, self.sections)
        jobs = [job for job in self.jobs if job.experiment == experiment]
        runs = []
        for job in jobs:
            if job.name != name:
                continue
            run = self.stored(job)
            if run is None:
                raise LectureError(f"{self.path(job)}: stale. Run `gru-lecture train`.")
            runs.append(run)
        if not runs:
            raise UnknownName(f"run of {experiment} named", name, [job.name for job in jobs])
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


def code_changes(job: Job, run: Run) -> list[str]:
    """The definitions that the job uses and that have changed since the run was trained."""
    if run.code:
        return [UNRECORDED_EDITS]
    return changed_definitions(job, run.edits or {})
