"""From typed homes to a lab model's inputs. Every step learns from the training sales alone."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..data.columns import Role
from ..data.market import Market
from .derived import DerivedFacts
from .facts import FactEncoder
from .lab_dropping import kept_columns
from .lab_encoding import Landmarks, Scaler, category_encoder
from .lab_imputing import Imputer, absent_codes, is_nominal, median
from .lab_preparation import Preparation
from .lab_selection import Training, eliminate
from .skew import SkewCorrector

# An outlier is this many robust standard deviations from what a ridge fit expects.
OUTLYING = 5
NEARNESS = "Nearness to districts"


class Pipeline:
    """Fills gaps, drops columns, adds derived ones, corrects skew, scales and encodes."""

    def __init__(self, market: Market, choices: Preparation) -> None:
        date = market.find(Role.SALE_DATE)
        columns = [*market.features, *([date] if date else [])]
        log_prices = np.log(market.prices)
        self._encoder = FactEncoder(columns).fit(market.sales)
        matrix = self._encoder.transform(market.sales)
        absent = absent_codes(columns, self._encoder.codes_)
        self._imputer = Imputer(columns, absent, choices).fit(matrix)
        filled = self._imputer.transform(matrix)
        empty_shares = np.mean(np.isnan(matrix) | (matrix == absent), axis=0)
        kept = kept_columns(columns, filled, empty_shares, log_prices, choices)
        self._categories = {
            at: category_encoder(filled[:, at], log_prices, choices.encoding)
            for at in np.flatnonzero(kept).tolist()
            if is_nominal(columns[at])
        }
        self._numbers = [at for at in np.flatnonzero(kept).tolist() if at not in self._categories]
        self._fit_numbers(filled, choices)
        roles = [column.role if use else None for column, use in zip(columns, kept, strict=True)]
        self._landmarks = None
        if choices.landmarks and Role.LATITUDE in roles and Role.LONGITUDE in roles:
            self._place = [roles.index(Role.LATITUDE), roles.index(Role.LONGITUDE)]
            self._landmarks = Landmarks(filled[:, self._place])
        blocks = self._blocks(filled[:1])
        self.sources = np.concatenate([np.resize(name, block.shape[1]) for name, block in blocks])
        self.chosen = np.ones(len(self.sources), dtype=bool)

    def transform(self, homes: pd.DataFrame) -> np.ndarray:
        filled = self._imputer.transform(self._encoder.transform(homes))
        inputs = np.hstack([block for _, block in self._blocks(filled)], dtype=np.float32)
        return inputs if self.chosen.all() else inputs[:, self.chosen]

    def _fit_numbers(self, filled: np.ndarray, choices: Preparation) -> None:
        columns = [self._encoder.columns[at] for at in self._numbers]
        numbers = filled[:, self._numbers]
        self._labels = [column.label for column in columns]
        self._steps: list[DerivedFacts | _Refill | SkewCorrector | Scaler] = []

        def add(step: DerivedFacts | _Refill | SkewCorrector | Scaler) -> np.ndarray:
            self._steps.append(step)
            return step.transform(numbers)

        if choices.derived and columns:
            derived = DerivedFacts(columns).fit(numbers)
            self._labels += [each.label for each in derived.derived_]
            numbers = add(derived)
            numbers = add(_Refill(numbers))
        if choices.skew != "none":
            numbers = add(SkewCorrector(choices.skew).fit(numbers))
        add(Scaler(numbers, choices.scaling))

    def _blocks(self, filled: np.ndarray) -> Iterator[tuple[str | list[str], np.ndarray]]:
        """Groups of inputs, each with the facts that it comes from."""
        numbers = filled[:, self._numbers]
        for step in self._steps:
            numbers = step.transform(numbers)
        # With no number to go on, a blank column still lets every algorithm fit the average.
        yield (self._labels, numbers) if self._labels else ("", np.zeros((len(filled), 1)))
        for at, encoder in self._categories.items():
            yield self._encoder.columns[at].label, encoder.transform(filled[:, at])
        if self._landmarks:
            yield NEARNESS, self._landmarks.transform(filled[:, self._place])


class _Refill:
    """A ratio to zero is unknown, and takes the median."""

    def __init__(self, numbers: np.ndarray) -> None:
        self.medians = np.array([median(values) for values in numbers.T])

    def transform(self, numbers: np.ndarray) -> np.ndarray:
        return np.where(np.isfinite(numbers), numbers, self.medians)


def prepare(market: Market, choices: Preparation) -> tuple[Pipeline, Training]:
    """A pipeline fitted on the market's trainable sales, and those sales as it prepares them."""
    market = market if market.trainable.all() else market.take(market.trainable)
    pipeline = Pipeline(market, choices)
    inputs = pipeline.transform(market.sales)
    training = Training(inputs, market.prices, market.groups, pipeline.sources)
    if choices.remove_outliers:
        training = training.only(~_outliers(training))
    if choices.best_facts:
        *_, facts = eliminate(training, choices.best_facts)
        pipeline.chosen = training.inputs_of(facts)
        training = training.narrowed(pipeline.chosen)
    return pipeline, training


def _outliers(training: Training) -> np.ndarray:
    """Judged by leave-one-out errors, since an odd home can pull a fit onto itself."""
    inputs = training.inputs - training.inputs.mean(axis=0)
    target = np.log(training.prices) - np.log(training.prices).mean()
    gram = (inputs.T @ inputs).astype(float) + 10 * np.eye(inputs.shape[1])
    solved = inputs @ np.linalg.inv(gram).astype(np.float32)
    leverages = np.einsum("ij,ij->i", solved, inputs).clip(max=0.99)
    errors = (target - solved @ (inputs.T @ target.astype(np.float32))) / (1 - leverages)
    misses = np.abs(errors - np.median(errors))
    # A floor, so that a market priced almost to a formula doesn't lose its few exceptions.
    return misses > OUTLYING * max(1.4826 * np.median(misses), 0.02)
