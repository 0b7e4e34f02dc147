"""What each preparation choice is worth, and how many facts a model needs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ...jobs import Progress, in_parallel, part_of, unwatched
from ..lab_recipes import Single
from ..lab_recipes.preparation import choices_for
from .cross_validation import FOLDS, CrossValidator
from .fitting import FittedAlgorithm
from .preprocessing.selection import eliminate


@dataclass(frozen=True)
class ChoiceEffect:
    """The change in cross-validated log RMSE from switching one choice. Below 0 is better."""

    label: str
    change: float
    # The standard error of the change, from fold to fold.
    error: float

    @property
    def is_clear(self) -> bool:
        return abs(self.change) > max(2 * self.error, 5e-5)


@dataclass(frozen=True)
class EliminationStep:
    """One point of the error curve of recursive elimination."""

    count: int
    rmsle: float
    spread: float
    # The facts that most folds keep at this count.
    facts: tuple[str, ...]


def effects(
    validator: CrossValidator, recipe: Single, progress: Progress = unwatched
) -> Iterator[ChoiceEffect]:
    """The effect of each option that the recipe doesn't use, with all else as it is."""
    switches = [
        (choice, option)
        for choice in choices_for(validator.market)
        for option in choice.options
        if option != getattr(recipe.preparation, choice.name)
    ]
    parts = len(switches) + 1
    base = validator.score(recipe, part_of(progress, 0, parts))
    for part, (choice, option) in enumerate(switches, start=1):
        preparation = recipe.preparation.changed(**{choice.name: option})
        score = validator.score(
            replace(recipe, preparation=preparation), part_of(progress, part, parts)
        )
        error = np.std(score.by_fold - base.by_fold, ddof=1) / np.sqrt(FOLDS)
        yield ChoiceEffect(choice.describe(option), score.rmsle - base.rmsle, float(error))


def error_curve(
    validator: CrossValidator, recipe: Single, progress: Progress = unwatched
) -> list[EliminationStep]:
    """The error as facts are eliminated, fewest first. Each fold chooses its own facts."""
    preparation = recipe.preparation.changed(best_facts=None)

    def descend(fold: int) -> dict[int, tuple[tuple[str, ...], np.ndarray]]:
        training, inputs = validator.prepared(preparation, recipe.sample, frozenset({fold}))
        steps = {}
        for facts in eliminate(training):
            progress(len(finished) / FOLDS)
            kept = training.inputs_of(facts)
            estimates = FittedAlgorithm(recipe, training.narrowed(kept)).prices(inputs[:, kept])
            steps[len(facts)] = facts, estimates
        finished.append(fold)
        return steps

    finished: list[int] = []
    folds = in_parallel(descend, range(FOLDS), unwatched)
    # Folds may start from different counts, where a fact never varies in one of them.
    counts = sorted(set.intersection(*map(set, folds)) | {max(map(max, folds))})
    curve = []
    for count in counts:
        chosen = [steps.get(count) or steps[max(steps)] for steps in folds]
        estimates = np.empty(len(validator.market))
        for fold, (_, unseen) in enumerate(chosen):
            estimates[validator.folds == fold] = unseen
        score = validator.scored(estimates)
        votes = Counter(fact for facts, _ in chosen for fact in facts).most_common(count)
        curve.append(
            EliminationStep(count, score.rmsle, score.spread, tuple(fact for fact, _ in votes))
        )
    return curve
