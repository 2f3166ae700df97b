"""A data set with its run, and perhaps a second run or a rival to show beside it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from vqviz.experiment.datasets import Dataset
from vqviz.experiment.settings import RIVAL_NAMES, Pruning, Settings
from vqviz.lbg.distance import Array
from vqviz.lbg.record.passes import Pass
from vqviz.lbg.record.run import Run
from vqviz.lbg.starts import STARTS
from vqviz.lbg.train import OnPass, train
from vqviz.studies.rivals import RIVALS, Rival

AFTER_UPDATE = ("centroids", "fixed", "stop")  # the phases that show a pass's new codebook
MOST_RIVAL_CODEWORDS = 256


@dataclass(frozen=True, eq=False)
class Experiment:
    dataset: Dataset
    runs: tuple[Run, ...]
    key: str = ""  # equal for equal experiments: for caching what is made from one
    method: str = ""  # exact rules to explain the runs by, in place of their own
    versus: str = ""
    rival: Rival | None = None

    @property
    def trained(self) -> str:
        """Equal where the runs are: exact rules share theirs."""
        return self.key.removesuffix(f" {self.method}")

    @property
    def run(self) -> Run:
        """Its passes' codebooks and labels are those on show. For counts, use `counted`."""
        return self.runs[0]

    @property
    def switchable(self) -> bool:
        """Whether any exact rules can explain the runs, with no more training."""
        alone = len(self.runs) == 1 and self.run.exact and self.run.options.tie_factor == 4
        return alone or bool(self.method)

    def method_of(self, which: int) -> str:
        return self.method or self.runs[which].options.rules.method

    def pass_under(self, which: int, index: int, method: str) -> Pass:
        """An approximate run has only its own rules."""
        this = self.runs[which].passes[index]
        return this.explain(method) if self.switchable else this

    def counted(self, which: int = 0) -> Run:
        """A run with every pass counted under the rules on show."""
        return self.runs[which].explain(self.method) if self.method else self.runs[which]

    def as_shown(self) -> "Experiment":
        """With each run named by the rules on show, for saving."""
        runs = (
            replace(run, options=replace(run.options, method=self.method or run.options.method))
            for run in self.runs
        )
        return replace(self, runs=tuple(runs))

    def codebook_at(self, place: Mapping[str, Any]) -> Array:
        """The codebook on screen at a place of the player; with no place, the final one."""
        phase, passes = place.get("phase", "partition"), self.run.passes
        this = passes[min(place.get("pass", len(passes)), len(passes) - 1)]
        if phase == "start":
            return self.run.start
        return this.update.codebook if this.update and phase in AFTER_UPDATE else this.codebook


def as_trained(settings: Settings) -> Settings:
    """Exact rules all give one run, so `fast` makes it. Methods in lockstep really run, since the
    player says whether they agree."""
    versus = settings.versus if settings.data.source == "points" else ""
    rules = settings.rules
    if rules.exact and rules.factor == 4 and versus in ("", *STARTS, *RIVAL_NAMES):
        rules = Pruning("fast")
    return replace(settings, rules=rules, versus=versus)


def under_rules(experiment: Experiment, settings: Settings) -> Experiment:
    """The experiment that `as_trained(settings)` gave, explained by the settings' own rules."""
    shared = as_trained(settings).rules.method == "fast" and settings.rules.method != "fast"
    if not shared:
        return experiment
    method = settings.rules.method
    return replace(experiment, key=f"{experiment.key} {method}", method=method)


def run_experiment(
    settings: Settings, dataset: Dataset, on_pass: OnPass | None = None
) -> Experiment:
    trained = as_trained(settings)
    vectors, versus = dataset.vectors, trained.versus
    arguments = trained.training.arguments(vectors.shape[1]) | trained.rules.arguments()
    runs, rival = [train(vectors, **arguments, on_pass=on_pass)], None
    if versus in RIVAL_NAMES:
        if vectors.shape[1] != 2 or len(runs[0].codebook) > MOST_RIVAL_CODEWORDS:
            raise ValueError(
                f"A rival needs 2-D data and at most {MOST_RIVAL_CODEWORDS} codewords."
            )
        rival = RIVALS[versus](vectors, len(runs[0].codebook))
    elif versus in STARTS:
        arguments.update(init=versus, size=runs[0].options.size)
    elif versus:
        arguments.update(method=versus, tie_factor=4.0)
    if versus and not rival:
        runs.append(train(vectors, **arguments, on_pass=on_pass))
    return under_rules(Experiment(dataset, tuple(runs), trained.key, "", versus, rival), settings)
