"""From typed homes to a lab model's inputs. Every step learns from the training sales alone."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, RobustScaler, StandardScaler

from ....data.columns import COORDINATE_ROLES, Column
from ....data.market import Market
from ....features.derived import DerivedFacts
from ....features.design import model_columns
from ....features.encoder import FactEncoder
from ....features.skew import SkewCorrector
from ....stats.robust import robust_sd
from ...lab_recipes.preparation import Preparation
from .dropping import kept_columns
from .encoding import Landmarks, category_encoder
from .imputing import RuleImputer, absent_codes, is_nominal
from .selection import PreparedSales, eliminate

# An outlier is this many robust standard deviations from what a ridge fit expects.
OUTLYING = 5
# Scaled numbers are held within this, so that one wild cell can't swamp a fit.
WILDEST = 8
CHUNK = 10_000
NEARNESS = "Nearness to districts"


class Preprocessor:
    """Fills gaps, drops columns, adds derived ones, corrects skew, scales and encodes."""

    def __init__(self, market: Market, choices: Preparation) -> None:
        columns, log_prices = model_columns(market), np.log(market.prices)
        self._encoder = FactEncoder(columns).fit(market.sales)
        matrix = self._encoder.transform(market.sales)
        absent = absent_codes(columns, self._encoder.codes_)
        self._imputer = RuleImputer(columns, absent, choices).fit(matrix)
        filled = self._imputer.transform(matrix)
        empty_shares = np.mean(np.isnan(matrix) | (matrix == absent), axis=0)
        kept = kept_columns(columns, filled, empty_shares, log_prices, choices)
        numbers = [at for at in np.flatnonzero(kept).tolist() if not is_nominal(columns[at])]
        # Each block of inputs: its fitted steps, the columns that they take, and the facts' labels.
        self._blocks: list[tuple[Any, list[int], list[str]]] = []
        if numbers:
            steps = _number_steps([columns[at] for at in numbers], choices).fit(filled[:, numbers])
            derived = [each.label for each in getattr(steps[0], "derived_", ())]
            self._blocks.append((steps, numbers, [columns[at].label for at in numbers] + derived))
        else:
            # With no number to go on, a blank column still lets every algorithm fit the average.
            self._blocks.append(
                (FunctionTransformer(lambda none: np.zeros((len(none), 1))), [], [""])
            )
        for at in sorted({*np.flatnonzero(kept)} - {*numbers}):
            encoder = category_encoder(filled[:, at], choices.encoding)
            self._blocks.append(
                (encoder.fit(filled[:, [at]], log_prices), [at], [columns[at].label])
            )
        place = [
            at for role in sorted(COORDINATE_ROLES) for at in numbers if columns[at].role is role
        ]
        if choices.landmarks and len(place) == 2:
            self._blocks.append((Landmarks().fit(filled[:, place]), place, [NEARNESS]))
        widths = (steps.transform(filled[:1, own]).shape[1] for steps, own, _ in self._blocks)
        labels = (labels for *_, labels in self._blocks)
        self.sources = np.concatenate(list(map(np.resize, labels, widths)))
        self.chosen = np.ones(len(self.sources), dtype=bool)

    def transform(self, homes: pd.DataFrame) -> np.ndarray:
        inputs = np.empty((len(homes), self.chosen.sum()), np.float32)
        for rows in _chunks(len(homes)):
            filled = self._imputer.transform(self._encoder.transform(homes.iloc[rows]))
            blocks = [steps.transform(filled[:, own]) for steps, own, _ in self._blocks]
            inputs[rows] = np.hstack(blocks, dtype=np.float32).compress(self.chosen, axis=1)
        return inputs


def _number_steps(columns: list[Column], choices: Preparation) -> Pipeline:
    # A ratio to zero is unknown, and takes the median.
    derive = [DerivedFacts(columns), SimpleImputer(strategy="median", keep_empty_features=True)]
    return make_pipeline(
        *(derive if choices.derived else []),
        *([] if choices.skew == "none" else [SkewCorrector(choices.skew)]),
        StandardScaler(),
        # After the standard scaling, which stays for a column that is one value in most sales.
        *([RobustScaler(unit_variance=True)] if choices.scaling == "robust" else []),
        FunctionTransformer(np.clip, kw_args={"a_min": -WILDEST, "a_max": WILDEST}),
    )


def prepare(market: Market, choices: Preparation) -> tuple[Preprocessor, PreparedSales]:
    """A pipeline fitted on the market's trainable sales, and those sales as it prepares them."""
    market = market if market.trainable.all() else market.take(market.trainable)
    pipeline = Preprocessor(market, choices)
    inputs = pipeline.transform(market.sales)
    training = PreparedSales(inputs, market.prices, market.groups, pipeline.sources)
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


def _outliers(training: PreparedSales) -> np.ndarray:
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
    errors -= np.median(errors)
    return np.abs(errors) > OUTLYING * robust_sd(errors, 0.02)
