"""Pricing each sale with a pipeline that never saw it, with all its facts and with only a few."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from ....data.columns import COORDINATE_ROLES, Column, Role
from ....data.market import Market
from ....stats.splits import fold_numbers
from ..pipeline import MemberPredictions, predict_members
from ..settings import Calibration


@dataclass(frozen=True)
class OutOfFold:
    """Predictions for the sales at `rows` of the market."""

    rows: np.ndarray
    predictions: MemberPredictions

    @staticmethod
    def joined(parts: "list[OutOfFold]") -> "OutOfFold":
        rows = np.concatenate([part.rows for part in parts])
        return OutOfFold(rows, MemberPredictions.joined([part.predictions for part in parts]))


def calibration_folds(market: Market) -> list[np.ndarray]:
    """The sales that each calibrating pipeline must not see."""
    size = len(market)
    usual = max(Calibration.FEWEST_FOLDS, size // Calibration.MOST_A_FOLD)
    count = next((folds for limit, folds in Calibration.FOLDS_UNDER.items() if size < limit), usual)
    folds = fold_numbers(market.groups, count)
    needed = int(np.ceil(Calibration.ENOUGH / size * count))
    return [folds == fold for fold in np.unique(folds)[:needed]]


def predict_out_of_fold(
    pipeline: Pipeline, market: Market, test: np.ndarray, main: tuple[Column, ...]
) -> tuple[OutOfFold, OutOfFold]:
    """The test sales priced on all their facts, and some of them on a few."""
    rows = np.flatnonzero(test)
    random = np.random.RandomState(rows[0])
    chosen = random.permutation(rows)[: Calibration.HIDINGS * Calibration.HIDDEN_SALES]
    # Evenly from one main fact to all of them, on the scale of logs.
    counts = (len(main) + 1) ** (
        (np.arange(Calibration.HIDINGS) + random.rand()) / Calibration.HIDINGS
    )
    hidings = np.array([_hiding(market, main, int(n), random) for n in counts], dtype=bool)
    hidden = hidings[np.arange(len(chosen)) % Calibration.HIDINGS]
    sparse = market.sales.iloc[chosen]
    sparse = sparse.assign(
        **{c.name: sparse[c.name].mask(hidden[:, at]) for at, c in enumerate(market.features)}
    )
    return (
        OutOfFold(rows, predict_members(pipeline, market.sales.iloc[rows])[0]),
        OutOfFold(chosen, predict_members(pipeline, as_ordinary(market, sparse))[0]),
    )


def _hiding(
    market: Market, main: tuple[Column, ...], count: int, random: np.random.RandomState
) -> list[bool]:
    """Which facts someone might leave out who gives `count` of the main ones."""
    leads = Calibration.SIZE_FIRST * np.array([column.role is Role.LIVING_AREA for column in main])
    turns = random.rand(len(main)) - leads
    given = [main[at] for at in np.argsort(turns)[:count]]
    located, other_share = (
        random.rand() < Calibration.LOCATED,
        random.rand() ** 4 * (2 * count > len(main)),
    )
    return [
        not located
        if column.role in COORDINATE_ROLES
        else column not in given and (column in main or random.rand() > other_share)
        for column in market.features
    ]


def as_ordinary(market: Market, homes: pd.DataFrame) -> pd.DataFrame:
    """Homes with unknown terms of sale taken to be sold on ordinary ones."""
    terms = [c for c in market.features if c.role is Role.SALE_TERMS and c.ordinary is not None]
    return homes.assign(**{c.name: homes[c.name].astype(object).fillna(c.ordinary) for c in terms})
