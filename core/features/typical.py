"""The typical home, given whatever has been said about it.

Each fact becomes a score by its rank among the sales, and an untouched fact takes the score that
a regression on the entered ones expects. Unlike the median of a few similar homes, this moves
steadily: a larger home is never assumed to have a smaller garage than the one before it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..data.columns import LOCATION_ROLES, PLACE_ROLES, Column
from ..data.market import Facts, Market
from .importance import main_facts

_MOST_SALES = 20_000
# A place with this many sales gets half of its own character, and half of the market's.
_PLACE_SHRINKAGE = 5
_RIDGE = 0.1
_SLIGHT_EFFECT = 0.003
# A rarer category, such as one street, is never assumed.
_COMMON_SHARE = 0.1


@dataclass(frozen=True, eq=False)
class _Scale:
    """A fact's values from low to high, and their scores. Categories are ordered by price."""

    values: np.ndarray
    scores: np.ndarray
    assumable: np.ndarray

    def score(self, value: Any) -> float:
        if isinstance(value, str):
            return float(self.scores[self.values == value].sum())
        return float(np.interp(value, self.values, self.scores))

    def value(self, score: float) -> Any:
        return self.values.item(
            np.where(self.assumable, np.abs(self.scores - score), np.inf).argmin()
        )


@dataclass(frozen=True, eq=False)
class Typical:
    scales: dict[str, _Scale]
    place: Column | None
    usual_place: str | None
    # The mean scores in each place, and how scores vary together within a place.
    centres: dict[str | None, np.ndarray]
    covariance: np.ndarray
    # For each fact, the others that may follow it.
    followers: np.ndarray

    def assume(self, known: Facts) -> dict[str, Any]:
        """A value for each fact that is not known, from the place and the known facts before it.

        So someone who works down the form never sees a fact change that they have passed.
        """
        place = known.get(self.place.name, self.usual_place) if self.place else None
        assumed: dict[str, Any] = {self.place.name: place} if self.place and place else {}
        expected = self.centres.get(place, self.centres[None])
        covariance = self.covariance
        for row, (name, scale) in enumerate(self.scales.items()):
            if known.get(name) is None:
                if scale.assumable.any():
                    assumed[name] = scale.value(expected[row])
                continue
            gain = covariance[row] / (covariance[row, row] + _RIDGE)
            surprise = scale.score(known[name]) - expected[row]
            expected = expected + gain * surprise * self.followers[row]
            covariance = covariance - np.outer(gain, covariance[row])
        return {name: value for name, value in assumed.items() if name not in known}


def typical_homes(market: Market, columns: Sequence[Column]) -> Typical:
    """The first place among `columns` is the one that shapes the assumptions."""
    every = len(market) // _MOST_SALES + 1
    sales, prices = market.sales.iloc[::every], market.prices[::every]
    scales, table = {}, {}
    for column in columns:
        if column.role not in PLACE_ROLES and sales[column.name].notna().any():
            scales[column.name], table[column.name] = _scale(column, sales[column.name], prices)
    scores = np.array(list(table.values())).reshape(len(table), len(sales)).T
    place = next((column for column in columns if column.role in PLACE_ROLES), None)
    places = sales[place.name] if place else pd.Series(None, index=sales.index, dtype=object)
    codes, levels = pd.factorize(places)
    counts = np.bincount(codes[codes >= 0])
    # The last row, left at zero, serves sales in no known place.
    centres = np.zeros((len(levels) + 1, len(scales)))
    np.add.at(centres, codes[codes >= 0], scores[codes >= 0])
    centres[:-1] /= counts[:, None] + _PLACE_SHRINKAGE
    within = scores - centres[codes]
    covariance = within.T @ within / len(sales)
    return Typical(
        scales=scales,
        place=place,
        usual_place=_usual_place(places, prices),
        centres=dict(zip([*levels, None], centres, strict=True)),
        covariance=covariance,
        followers=_followers(
            covariance, within.T @ np.log(prices / np.median(prices)) / len(sales)
        ),
    )


def typical_facts(market: Market) -> dict[str, Any]:
    """The home that the form opens with, and a middling value for each other fact."""
    main = typical_homes(market, main_facts(market)).assume({})
    sales = market.sales.iloc[:: len(market) // _MOST_SALES + 1]
    facts: dict[str, Any] = {}
    for column in market.features:
        if len(values := sales[column.name].dropna()):
            middle = values.quantile(0.5, "lower") if column.is_numeric else values.mode().iloc[0]
            facts[column.name] = column.ordinary or (float if column.is_numeric else str)(middle)
    # Its location is a real one: that of the most middling sale in its place.
    located = [column.name for column in market.features if column.role in LOCATION_ROLES]
    unlike = np.abs(np.log(market.prices / np.median(market.prices)))
    for name in located:
        cells = market.sales[name]
        unlike += 10 * (cells != main[name] if name in main else cells.isna()).to_numpy()
    spot = market.facts(market.sales.iloc[unlike.argmin()])
    return facts | {name: spot[name] for name in located if name in spot} | main


def _followers(covariance: np.ndarray, with_price: np.ndarray) -> np.ndarray:
    """An assumption must not pull the price against the fact that was entered.

    Where more bedrooms in the same space sell for less, a larger home is not given more of them:
    its price would dip at each one.
    """
    effects = np.linalg.solve(covariance + _RIDGE * np.eye(len(covariance)), with_price)
    return np.sign(covariance * with_price[:, None]) * effects > -_SLIGHT_EFFECT


def _usual_place(places: pd.Series, prices: np.ndarray) -> str | None:
    """Where most of the mid-priced homes sold."""
    low, high = np.quantile(prices, [0.4, 0.6])
    modes = places[(low <= prices) & (prices <= high)].mode()
    return str(modes.iloc[0]) if len(modes) else None


def _scale(column: Column, cells: pd.Series, prices: np.ndarray) -> tuple[_Scale, np.ndarray]:
    """The scale, and each sale's score on it: 0, the middle, where the fact is unknown."""
    codes, found = pd.factorize(cells.round(4) if column.is_numeric else cells)
    values = np.asarray(found, dtype=float if column.is_numeric else object)
    counts = np.bincount(codes[codes >= 0])
    if column.is_numeric:
        order = np.argsort(values)
    elif column.levels:
        order = np.argsort(pd.Index(column.levels).get_indexer(values))
    else:
        order = np.argsort(np.bincount(codes[codes >= 0], np.log(prices[codes >= 0])) / counts)
    shares = counts[order] / counts.sum()
    ranks = np.cumsum(shares) - shares / 2
    scores = np.log(ranks / (1 - ranks))
    scores -= scores @ shares
    ordered = column.is_numeric or bool(column.levels)
    assumable = ordered | (shares >= _COMMON_SHARE)
    by_code = np.append(scores[np.argsort(order)], 0.0)
    return _Scale(values[order], scores, assumable), by_code[codes]
