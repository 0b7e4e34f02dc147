"""A market split into folds, each with its own facts, on which any fit can be tested."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from ..data.columns import Column
from ..data.market import Market, digest_of
from ..errors import InputError
from ..features.design import model_columns
from ..features.encoder import FactEncoder
from ..features.terms import RegressionDesign, Term, design_of, levels_term, number_term
from ..formats import counted
from ..stats.metrics import tiers
from ..stats.splits import FEWEST_SALES, fold_numbers, random_test_rows
from .approaches import OLS, Fit
from .quotes import Quotes, quote
from .selection import forward_selection
from .training import TrainingSales

FOLDS = 10
MOST_SALES = 30_000
_FEWEST_HOMES = 10
_TEST_SHARE = 0.2


@dataclass(frozen=True)
class Specification:
    # Column names. With none, forward selection chooses them afresh in each fold.
    facts: tuple[str, ...] = ()
    log_sizes: bool = True
    log_price: bool = False
    # Test on one fifth of the homes, instead of on each of the folds in turn.
    split: bool = False


def facts_on_offer(market: Market) -> tuple[Column, ...]:
    """The sale date is one: this regression has no market index to allow for time."""
    return tuple(column for column in model_columns(market) if not column.set_aside)


class Study:
    """Every result is for the sales at the positions `scored`, by a fit that never saw them."""

    def __init__(self, market: Market, specification: Specification) -> None:
        self.specification, self.all_sales = specification, len(market)
        if len(market) > MOST_SALES:
            market = market.take(random_test_rows(market.groups, MOST_SALES / len(market)))
        _check(market, specification)
        self.market, self.digest = market, digest_of(market.digest, repr(specification))
        offered = {column.name: column for column in facts_on_offer(market)}
        self.encoder = FactEncoder([offered[name] for name in specification.facts or offered])
        self.facts = self.encoder.fit(market.sales).transform(market.sales)
        if specification.split:
            self._fold_of = random_test_rows(market.groups, _TEST_SHARE) - 1
        else:
            self._fold_of = fold_numbers(market.groups, FOLDS)
        self.scored = np.flatnonzero(self._fold_of >= 0)
        self.prices = market.prices[self.scored]
        if not np.ptp(self.prices):
            raise InputError("Every sale has the same price, so there are no costly homes.")
        # Learnt from every sale: for the equation and for new homes, never for a score.
        self.design = self._design(market.trainable)
        if not self.design.terms:
            raise InputError(
                "A price line needs a fact that varies between homes, and there is none here. "
                "Check the facts chosen, and the columns under Your data."
            )

    @cached_property
    def training(self) -> TrainingSales:
        return self._training(self.design, self.market.trainable)

    @cached_property
    def ols(self) -> Quotes:
        return self.test([OLS])[OLS]

    @cached_property
    def thirds(self) -> np.ndarray:
        return tiers(self.ols.estimates, 3)

    def test(self, fits: Sequence[Fit]) -> dict[Fit, Quotes]:
        """Fits that are tested together share each fold's work."""
        parts: dict[Fit, list[Quotes]] = {fit: [] for fit in fits}
        for design, learnt, tested in self._folds:
            training, homes = self._training(design, learnt), design.matrix(self.facts[tested])
            for fit, quotes in parts.items():
                quotes.append(quote(training, fit, homes))
        order = np.argsort(np.concatenate([tested for *_, tested in self._folds]))
        return {fit: _joined(quotes, order) for fit, quotes in parts.items()}

    @cached_property
    def _folds(self) -> list[tuple[RegressionDesign, np.ndarray, np.ndarray]]:
        folds = []
        for fold in range(self._fold_of.max() + 1):
            learnt = self.market.trainable & (self._fold_of != fold)
            folds.append((self._design(learnt), learnt, np.flatnonzero(self._fold_of == fold)))
        return folds

    def _training(self, design: RegressionDesign, rows: np.ndarray) -> TrainingSales:
        prices, groups = self.market.prices[rows], self.market.groups[rows]
        return TrainingSales(
            design.matrix(self.facts[rows]), prices, groups, self.specification.log_price
        )

    def _design(self, rows: np.ndarray) -> RegressionDesign:
        facts, prices = np.asfortranarray(self.facts[rows]), self.market.prices[rows]
        terms = [
            term
            for place, values in enumerate(facts.T)
            if (term := self._term(place, values)) is not None
        ]
        if not self.specification.facts:
            target = np.log(prices) if self.specification.log_price else prices
            terms = forward_selection(terms, facts, target)
        design = design_of(terms, facts)
        if 2 * design.kept.sum() > len(prices):
            raise InputError(
                f"These facts need {design.kept.sum()} coefficients, too many to learn from "
                f"{counted(len(prices), 'sale')}. Choose fewer facts."
            )
        return design

    def _term(self, place: int, values: np.ndarray) -> Term | None:
        column = self.encoder.columns[place]
        if column.is_categorical:
            return levels_term(column, place, values, self.encoder.levels_[column.name])
        return number_term(column, place, values, self.specification.log_sizes)


def _check(market: Market, specification: Specification) -> None:
    count = int(market.trainable.sum())
    if count < FEWEST_SALES:
        raise InputError(
            f"Comparing price lines needs at least {FEWEST_SALES} sales to learn from, and there "
            f"are {count}. Add sales or loosen the filters."
        )
    if (homes := market.trainable_homes) < _FEWEST_HOMES:
        raise InputError(
            f"These sales are of {counted(homes, 'home')}, and testing on unseen homes needs at "
            f"least {_FEWEST_HOMES}. Add sales or loosen the filters."
        )
    if specification.split and homes * _TEST_SHARE < FEWEST_SALES:
        raise InputError(
            f"A fifth of {homes} homes is too few to test on. Test on every sale in turn instead."
        )


def _joined(parts: list[Quotes], order: np.ndarray) -> Quotes:
    return Quotes(
        *(
            np.hstack([getattr(part, field.name) for part in parts])[..., order]
            for field in fields(Quotes)
        )
    )
