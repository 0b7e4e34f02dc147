"""Plain-word warnings about the homes that an estimate should be trusted less for."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..data.columns import PLACE_ROLES, YEAR_ROLES, Column, Role
from ..data.market import Market
from ..features.facts import UNSEEN
from ..features.wording import fact_text
from .filling import Filler
from .scores import Scores

SEPARATOR = "; "
FEW_FACTS = "Important facts are unknown, so the range is wide"
FEW_IN_MARKET, FEW_IN_PLACE = 100, 5
# A fact that moves log prices less than this is not worth a warning.
NOTABLE = 0.01

Flag = tuple[np.ndarray, str]


def home_flags(market: Market, filler: Filler, scores: Scores) -> Iterator[Flag]:
    """Each warning with the mask of the homes that it is for."""
    design = scores.design
    importance = filler.similarity_.importance
    outside = filler.outside(scores)
    for at in np.flatnonzero(outside.any(axis=0)).tolist():
        column = design.number_inputs[at].column
        if column is None:
            continue
        if importance[column.name] >= NOTABLE or column.role is Role.LIVING_AREA:
            more, less = ("later", "earlier") if column.role in YEAR_ROLES else ("higher", "lower")
            for rows, word in ((outside[:, at] > 0, more), (outside[:, at] < 0, less)):
                yield rows, f"Unusual home: {column.label} is {word} than in any sale here"
    for at, source in enumerate(design.code_inputs):
        if (column := source.column) is None:
            continue
        yield design.codes[:, at] == UNSEEN, f"Not seen before: no sale has this {column.label}"
        if column.role in PLACE_ROLES:
            sales = filler.similarity_.sales_at_level(design, at)
            thin = (design.codes[:, at] >= 0) & (sales < FEW_IN_PLACE)
            yield thin, f"Thin evidence: under {FEW_IN_PLACE} sales have this {column.label}"
    yield filler.remote(scores), "Thin evidence: no sale is near this location"
    yield scores.gaps > 2 * filler.noise_, FEW_FACTS
    if len(market) < FEW_IN_MARKET:
        yield np.ones(len(outside), dtype=bool), f"Thin evidence: only {len(market)} sales"


def constant_facts(market: Market) -> dict[Column, Any]:
    """The facts in which the sales don't vary, so that no model can price a difference."""
    sample = market.sales.head(500)
    alike = (column for column in market.features if sample[column.name].nunique() < 2)
    values = {column: market.sales[column.name].dropna().unique() for column in alike}
    return {column: found[0] for column, found in values.items() if len(found) == 1}


def unlike_every_sale(constants: Mapping[Column, Any], homes: pd.DataFrame) -> Iterator[Flag]:
    for column, value in constants.items():
        own = homes[column.name].astype(object)
        text = f"Not priced: {column.label} is {fact_text(column, value)} in every sale here"
        yield (own.notna() & (own != value)).to_numpy(), text


def written(flags: list[Flag], size: int) -> np.ndarray:
    """One text a home."""
    texts = np.full(size, "", dtype=object)
    for rows, text in flags:
        if rows.any():
            text = text.replace(SEPARATOR, ", ")
            texts[rows] += np.where(texts[rows] == "", text, SEPARATOR + text)
    return texts
