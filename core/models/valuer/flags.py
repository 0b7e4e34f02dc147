"""The date that each home is valued at, and warnings in plain words about its estimate."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ...data.columns import PLACE_ROLES, YEAR_ROLES, Column, Role
from ...data.market import Market
from ...data.wording import fact_text
from ...errors import InputError
from ...features.encoder import UNSEEN
from ...formats import day
from .imputing.imputer import NeighbourImputer
from .index.trend import MarketIndex
from .matrix import FeatureMatrix
from .settings import Flags, Trend

SEPARATOR = "; "
FEW_FACTS = "Important facts are unknown, so the range is wide"

Flag = tuple[np.ndarray, str]


def home_flags(market: Market, imputer: NeighbourImputer, encoded: FeatureMatrix) -> Iterator[Flag]:
    """Each warning with the mask of the homes that it is for."""
    design = encoded.design
    importance = imputer.similarity_.importance
    outside = imputer.outside(encoded)
    for at in np.flatnonzero(outside.any(axis=0)).tolist():
        column = design.number_inputs[at].column
        if column is None:
            continue
        if importance[column.name] >= Flags.NOTABLE or column.role is Role.LIVING_AREA:
            more, less = ("later", "earlier") if column.role in YEAR_ROLES else ("higher", "lower")
            for rows, word in ((outside[:, at] > 0, more), (outside[:, at] < 0, less)):
                yield rows, f"Unusual home: {column.label} is {word} than in any sale here"
    for at, source in enumerate(design.code_inputs):
        if (column := source.column) is None:
            continue
        yield design.codes[:, at] == UNSEEN, f"Not seen before: no sale has this {column.label}"
        if column.role in PLACE_ROLES:
            sales = imputer.similarity_.sales_at_level(design, at)
            thin = (design.codes[:, at] >= 0) & (sales < Flags.FEW_IN_PLACE)
            yield thin, f"Thin evidence: under {Flags.FEW_IN_PLACE} sales have this {column.label}"
    yield imputer.remote(encoded), "Thin evidence: no sale is near this location"
    yield encoded.gaps > Flags.WIDE_GAP * imputer.noise_, FEW_FACTS
    if len(market) < Flags.FEW_IN_MARKET:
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


def valuation_dates(
    index: MarketIndex | None, own: np.ndarray, as_of: Any
) -> tuple[np.ndarray, list[Flag]]:
    """`as_of`, else each home's own date, else the last sale's; no date where sales have none."""
    asked = own.astype("datetime64[D]") if as_of is None else np.full(len(own), _day(as_of))
    if index is None:
        undated = np.full(len(own), as_of is not None)
        return np.full(len(own), np.datetime64("NaT", "us")), [
            (undated, "The sales have no dates, so the date asked for is not used")
        ]
    first, last = _day(index.first), _day(index.last)
    asked = np.where(np.isnat(asked), last, asked)
    late, early = asked > last + Trend.HORIZON, asked < first - Trend.HORIZON
    flags = [
        (late, f"Valued as of the last sale, {day(index.last)}, long before the date asked for"),
        (early, f"Valued as of the first sale, {day(index.first)}, long after the date asked for"),
        (asked < last - Flags.LONG_AGO, "Valued at a date over a year before the last sale"),
    ]
    return np.select([late, early], [last, first], asked).astype("datetime64[us]"), flags


def _day(date: Any) -> np.datetime64:
    try:
        return np.datetime64(pd.Timestamp(date).date(), "D")
    except (TypeError, ValueError) as error:
        raise InputError(f'"{date}" is not a date. Write it like 2026-07-01.') from error
