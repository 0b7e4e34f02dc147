"""Pricing each sale with a pipeline that never saw it, with all its facts and with only a few."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from ..data.columns import COORDINATE_ROLES, Column, Role
from ..data.market import Market
from .pipeline import Opinions, opinions_of, scores_of
from .splits import fold_numbers

# The fewer the sales, the more folds, so that each fit has nearly all of them.
FOLDS_UNDER = {800: 10, 2000: 5}
FEWEST_FOLDS = 4
# Errors enough to calibrate on. A large market stops at the fold that gives them.
ENOUGH = 6000
MOST_A_FOLD = 10_000
# For each fold: how many times to hide facts, and from how many sales each time.
HIDINGS, HIDDEN_SALES = 6, 150
# How far ahead of the other facts, out of 1, the living area stands in a random order.
SIZE_FIRST = 0.4


@dataclass(frozen=True)
class Trial:
    """Opinions of the sales at `rows` of the market."""

    rows: np.ndarray
    opinions: Opinions

    @staticmethod
    def joined(parts: "list[Trial]") -> "Trial":
        rows = np.concatenate([part.rows for part in parts])
        return Trial(rows, Opinions.joined([part.opinions for part in parts]))


def unseen_masks(market: Market) -> list[np.ndarray]:
    """The sales that each calibrating pipeline must not see."""
    size = len(market)
    usual = max(FEWEST_FOLDS, size // MOST_A_FOLD)
    count = next((folds for limit, folds in FOLDS_UNDER.items() if size < limit), usual)
    folds = fold_numbers(market.groups, count)
    needed = int(np.ceil(ENOUGH / size * count))
    return [folds == fold for fold in np.unique(folds)[:needed]]


def try_out(
    pipeline: Pipeline, market: Market, test: np.ndarray, main: tuple[Column, ...]
) -> tuple[Trial, Trial]:
    """The test sales priced on all their facts, and some of them on a few."""
    rows = np.flatnonzero(test)
    random = np.random.RandomState(rows[0])
    chosen = random.permutation(rows)[: HIDINGS * HIDDEN_SALES]
    # Evenly from one main fact to all of them, on the scale of logs.
    counts = (len(main) + 1) ** ((np.arange(HIDINGS) + random.rand()) / HIDINGS)
    hidings = np.array([_hiding(market, main, int(n), random) for n in counts], dtype=bool)
    hidden = hidings[np.arange(len(chosen)) % HIDINGS]
    sparse = market.sales.iloc[chosen]
    sparse = sparse.assign(
        **{c.name: sparse[c.name].mask(hidden[:, at]) for at, c in enumerate(market.features)}
    )
    return (
        Trial(rows, opinions_of(pipeline, scores_of(pipeline, market.sales.iloc[rows]))),
        Trial(chosen, opinions_of(pipeline, scores_of(pipeline, as_ordinary(market, sparse)))),
    )


def _hiding(
    market: Market, main: tuple[Column, ...], count: int, random: np.random.RandomState
) -> list[bool]:
    """Which facts someone might leave out who gives `count` of the main ones."""
    # Most people give the size first.
    turns = random.rand(len(main)) - SIZE_FIRST * np.array(
        [c.role is Role.LIVING_AREA for c in main]
    )
    given = [main[at] for at in np.argsort(turns)[:count]]
    located, other_share = random.rand() < 0.3, random.rand() ** 4 * (2 * count > len(main))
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
