"""From typed homes to a lab model's inputs. Every step learns from the training sales alone."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..data.columns import Role
from ..data.market import Market
from .derived import DerivedFacts
from .design import model_columns
from .facts import FactEncoder
from .lab_dropping import kept_columns
from .lab_encoding import Landmarks, Scaler, category_encoder
from .lab_imputing import Imputer, absent_codes, is_nominal, median
from .lab_preparation import Preparation
from .lab_selection import Training, eliminate
from .skew import SkewCorrector

# An outlier is this many robust standard deviations from what a ridge fit expects.
OUTLYING = 5
CHUNK = 10_000
NEARNESS = "Nearness to districts"


class Pipeline:
    """Fills gaps, drops columns, adds derived ones, corrects skew, scales and encodes."""

    def __init__(self, market: Market, choices: Preparation) -> None:
        columns, log_prices = model_columns(market), np.log(market.prices)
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
        inputs = np.empty((len(homes), self.chosen.sum()), np.float32)
        for rows in _chunks(len(homes)):
            filled = self._imputer.transform(self._encoder.transform(homes.iloc[rows]))
            blocks = [block for _, block in self._blocks(filled)]
            inputs[rows] = np.hstack(blocks, dtype=np.float32).compress(self.chosen, axis=1)
        return inputs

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


def _chunks(count: int) -> list[slice]:
    """Inputs are hundreds of columns wide, so the work on them is done some rows at a time."""
    return [slice(start, start + CHUNK) for start in range(0, count, CHUNK)]


def _outliers(training: Training) -> np.ndarray:
    """Judged by leave-one-out errors, since an odd home can pull a fit onto itself."""
    centre, chunks = training.inputs.mean(axis=0), _chunks(len(training.prices))
    target = np.log(training.prices) - np.log(training.prices).mean()
    gram, ties = 10 * np.eye(len(centre)), np.zeros(len(centre))
    for rows in chunks:
        inputs = training.inputs[rows] - centre
        gram += inputs.T @ inputs
        ties += target[rows] @ inputs
    inverse, errors = np.linalg.inv(gram), np.empty(len(target))
    for rows in chunks:
        inputs = training.inputs[rows] - centre
        leverages = np.einsum("ij,ij->i", inputs @ inverse.astype(np.float32), inputs)
        errors[rows] = (target[rows] - inputs @ (inverse @ ties)) / (1 - leverages.clip(max=0.99))
    misses = np.abs(errors - np.median(errors))
    # A floor, so that a market priced almost to a formula doesn't lose its few exceptions.
    return misses > OUTLYING * max(1.4826 * np.median(misses), 0.02)
