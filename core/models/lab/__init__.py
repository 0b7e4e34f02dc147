"""A lab: one market's leaderboard, the background work that fills it, and the locked fifth."""

import secrets
from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from itertools import count

from ...data.market import Market
from ...errors import InputError
from ...jobs import Job, Progress, Queue, unwatched
from ...stats import metrics
from ...stats.splits import FEWEST_SALES, random_test_rows
from ..lab_recipes import Recipe, Single
from ..lab_recipes.algorithms import ALGORITHMS
from ..lab_recipes.preparation import Preparation
from .cross_validation import CrossValidator, Score
from .fitting import Model, models_for, sample_for
from .studies import ChoiceEffect, EliminationStep, effects, error_curve
from .tuning import Attempt, tune

MOST_ENTRIES = 60
MOST_FITTED = 6
# Models are compared on no more sales than this: each takes five fits, and a stack fifteen.
MOST_COMPARED = 50_000


@dataclass(frozen=True, eq=False)
class Entry:
    name: str
    recipe: Recipe
    score: Score
    id: str = field(default_factory=secrets.token_hex)


@dataclass
class Notebook:
    """What the runs have found. Jobs replace a field whole, so a page may read at any time."""

    entries: tuple[Entry, ...] = ()
    # Log RMSE on the locked fifth, for the recipes that have been asked for.
    locked: dict[Recipe, float] = field(default_factory=dict)
    # Each study, with the recipe that it was made for.
    effects: tuple[Single, tuple[ChoiceEffect, ...]] | None = None
    curve: tuple[Single, tuple[EliminationStep, ...]] | None = None
    attempts: tuple[Attempt, ...] = ()


class Lab:
    def __init__(self, market: Market) -> None:
        if (homes := market.trainable_homes) < FEWEST_SALES:
            raise InputError(
                f"Comparing models takes sales of at least {FEWEST_SALES} homes, and this market "
                f"has {homes}. Add sales or loosen the filters."
            )
        locked = random_test_rows(market.groups)
        self.market, self.locked = market, market.take(locked)
        self.validator = CrossValidator(market.take(~locked).sampled(MOST_COMPARED))
        self.queue, self._fits, self.notes = Queue(), Queue(), Notebook()
        self._jobs: tuple[Job, ...] = ()
        self._asked: set[Recipe] = set()
        self.fitting = lru_cache(MOST_FITTED)(self._fitting)

    @property
    def leaderboard(self) -> list[Entry]:
        return sorted(self.notes.entries, key=lambda entry: entry.score.rmsle)

    @property
    def problems(self) -> list[str]:
        """Why each of the latest jobs that failed did so."""
        return [f"{job.label}: {job.problem}" for job in self._jobs if job.problem]

    def single(self, key: str, preparation: Preparation) -> Single:
        """The recipe for a model here: on a sample, if it is too slow for this market."""
        if key not in ALGORITHMS:
            return Single(key)
        return Single(key, preparation, sample=sample_for(key, len(self.validator.market)))

    def defaults(self) -> list[Single]:
        """Every model that suits the market's size."""
        return [recipe for recipe in self._every_model if recipe.sample is None]

    def too_slow(self) -> list[Single]:
        """The other models, each on a sample."""
        return [recipe for recipe in self._every_model if recipe.sample]

    def add(self, recipes: Iterable[Recipe]) -> None:
        """Put each recipe on the leaderboard, in the background."""
        self._asked.update(recipes := list(recipes))
        self._start(*(Job(f"Scoring {it.label}", partial(self._enter, it)) for it in recipes))

    def follow(self, added: Iterable[Recipe], removed: Collection[Recipe]) -> None:
        """Make the leaderboard the defaults and `added`, less `removed`. Each is run only once."""
        self._asked -= set(removed)
        if any(entry.recipe in removed for entry in self.notes.entries):
            self.notes.entries = tuple(e for e in self.notes.entries if e.recipe not in removed)
        wanted = dict.fromkeys([*self.defaults(), *added])
        if new := [each for each in wanted if each not in removed and each not in self._asked]:
            self.add(new)

    def wait(self) -> None:
        """Block until the work that has been started is over."""
        for job in self._jobs:
            job.finished.wait()

    def unlock(self, entries: Sequence[Entry]) -> None:
        """Score these entries on the locked fifth. Nothing else reads its prices."""

        def work(recipe: Recipe, progress: Progress) -> None:
            estimates = self.validator.fit(recipe, progress).predict(self.locked.sales)
            error = metrics.rmsle(estimates, self.locked.prices)
            self.notes.locked = self.notes.locked | {recipe: error}

        self._start(*(Job(f"Testing {it.name}", partial(work, it.recipe)) for it in entries))

    def tune(
        self,
        recipe: Single,
        search: str,
        seconds: float,
        on_best: Callable[[Recipe], None] = lambda recipe: None,
    ) -> None:
        """Search for better settings, and put the best on the leaderboard, even if cancelled."""

        def work(progress: Progress) -> None:
            self.notes.attempts = ()
            with suppress(CancelledError):
                for attempt in tune(self.validator, recipe, search, seconds, progress):
                    self.notes.attempts += (attempt,)
            if self.notes.attempts:
                best = min(self.notes.attempts, key=lambda attempt: attempt.rmsle).recipe
                self._asked.add(best)
                on_best(best)
                self._enter(best, unwatched)

        self._start(Job(f"Tuning {recipe.label}", work))

    def measure_effects(self, recipe: Single) -> None:
        def work(progress: Progress) -> None:
            found: tuple[ChoiceEffect, ...] = ()
            for effect in effects(self.validator, recipe, progress):
                found += (effect,)
                self.notes.effects = recipe, found

        self.notes.effects = recipe, ()
        self._start(Job("Measuring each choice", work))

    def measure_curve(self, recipe: Single) -> None:
        def work(progress: Progress) -> None:
            self.notes.curve = recipe, tuple(error_curve(self.validator, recipe, progress))

        self._start(Job("Eliminating facts", work))

    @cached_property
    def _every_model(self) -> list[Single]:
        return [self.single(key, Preparation()) for key in models_for(self.validator.market)]

    def _fitting(self, recipe: Recipe, with_locked: bool) -> Job:
        """The job whose result is the fitted `Model`. It doesn't wait for the runs."""

        def work(progress: Progress) -> Model:
            return self.validator.fit(recipe, progress, self.market if with_locked else None)

        return self._fits.add(Job(f"Fitting {recipe.label}", work))

    def _start(self, *jobs: Job) -> None:
        unfinished = [job for job in self._jobs if not job.finished.is_set()]
        self._jobs = (*unfinished, *map(self.queue.add, jobs))

    def _enter(self, recipe: Recipe, progress: Progress) -> None:
        if any(entry.recipe == recipe for entry in self.notes.entries):
            return
        if len(self.notes.entries) >= MOST_ENTRIES:
            raise InputError(f"The leaderboard holds {MOST_ENTRIES} models. Remove one first.")
        score = self.validator.score(recipe, progress)
        taken = {entry.name for entry in self.notes.entries}
        names = (recipe.label if n == 1 else f"{recipe.label} {n}" for n in count(1))
        name = next(name for name in names if name not in taken)
        self.notes.entries += (Entry(name, recipe, score),)
