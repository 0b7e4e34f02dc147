"""An asking price against the estimate, and against the homes that it would compete with."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..comparables.search import points_of
from ..data.columns import PLACE_ROLES, Role
from ..data.homes.recognition import home_name, identity_columns
from ..data.market import Facts, Market
from ..data.wording import fact_text
from ..formats import counted, listed, money, percent
from ..models.valuer.model import Estimate, Valuer
from ..stats.distances import distances_km
from .form.location import point_of
from .known_homes import asking_prices

_SIMILAR_SALES = 30
_FEWEST_FOR_A_MEDIAN = 5
_MOST_RIVALS = 8
# Only the nearest listings are priced, since this runs at every change of the home.
_MOST_PRICED = 2000
_RIVAL_FACTS = (Role.STATUS, Role.LIVING_AREA, Role.BEDROOMS, Role.DAYS_ON_MARKET)
# Listings valued within this share of the home draw the same buyers.
RIVAL_BAND = 0.2


@dataclass(frozen=True)
class Competition:
    # Rows of `market.listings`, closest first, and the estimate of each.
    rivals: pd.DataFrame
    estimates: np.ndarray
    # Medians over similar sales; None where too few of them say.
    days_on_market: float | None
    sale_to_list: float | None
    sales: int

    @property
    def sentence(self) -> str:
        findings = []
        if self.days_on_market is not None:
            findings.append(f"spent {counted(round(self.days_on_market), 'day')} on the market")
        if self.sale_to_list is not None:
            findings.append(f"sold for {percent(self.sale_to_list, 1)} of the asking price")
        return (
            f"The {self.sales} most similar sales typically {listed(findings)}." if findings else ""
        )


def asking_sentence(asking: float, estimate: Estimate, share_below: float, currency: str) -> str:
    gap = asking / estimate.price - 1
    if abs(gap) < 0.0005:
        standing = "at the estimate"
    else:
        standing = f"{percent(abs(gap), 1)} {'above' if gap > 0 else 'below'} the estimate"
    place = "above" if asking > estimate.high else "below" if asking < estimate.low else "within"
    reach = 1 - share_below
    share = (
        "Under 1%" if reach < 0.01 else "Over 99%" if reach > 0.99 else f"About {percent(reach)}"
    )
    return (
        f"{money(asking, currency, digits=None)} is {standing}, and {place} the "
        f"{percent(estimate.level)} range. {share} of homes like this sell for that much or more."
    )


def competition(valuer: Valuer, home: Facts, estimate: Estimate) -> Competition:
    market = valuer.market
    found = valuer.nearest(market.frame([home]), _SIMILAR_SALES, estimate.valued_at)[0]
    similar = market.sales.iloc[found[0]]
    asked = _numbers(market, similar, Role.LIST_PRICE)
    rivals, estimates = _rivals(valuer, home, estimate)
    return Competition(
        rivals=rivals,
        estimates=estimates,
        days_on_market=_median(_numbers(market, similar, Role.DAYS_ON_MARKET)),
        sale_to_list=_median(similar[market.price.name] / asked.where(asked > 0)),
        sales=len(similar),
    )


def rivals_table(market: Market, found: Competition) -> pd.DataFrame:
    """The rivals as text, with the columns that the file has."""
    rivals, currency = found.rivals, market.currency
    table = {"Listing": [home_name(market, row) or "No address" for _, row in rivals.iterrows()]}
    for role in _RIVAL_FACTS:
        if (column := market.find(role)) and rivals[column.name].notna().any():
            table[column.title] = [
                fact_text(column, cell, unit=False) for cell in rivals[column.name]
            ]
    asking = asking_prices(market, rivals)
    if np.isfinite(asking).any():
        table["Asking price"] = [money(price, currency, digits=None) for price in asking]
    table["Our estimate"] = [money(price, currency) for price in found.estimates]
    return pd.DataFrame(table)


def _rivals(valuer: Valuer, home: Facts, estimate: Estimate) -> tuple[pd.DataFrame, np.ndarray]:
    market, listings = valuer.market, valuer.market.listings
    if listings.empty:
        return listings, np.empty(0)
    alike = np.ones(len(listings), dtype=bool)
    for name in identity_columns(market):
        # A unit's number or a listing service is shared by many homes, and so names none.
        if listings[name].nunique() > listings[name].count() / 2:
            alike &= (listings[name] != home.get(name)).to_numpy()
    if (kind := market.feature(Role.PROPERTY_TYPE)) and kind.name in home:
        alike &= (listings[kind.name] == home[kind.name]).to_numpy()
    remoteness = _remoteness(market, home)
    rows = np.flatnonzero(alike)
    rows = rows[np.argsort(remoteness[rows], kind="stable")[:_MOST_PRICED]]
    priced = valuer.estimate(listings.iloc[rows], estimate.level, estimate.valued_at)
    estimates = priced["estimate"].to_numpy()
    gaps = np.abs(estimates / estimate.price - 1)
    order = np.lexsort([gaps, remoteness[rows]])
    chosen = order[gaps[order] <= RIVAL_BAND][:_MOST_RIVALS]
    return listings.iloc[rows[chosen]], estimates[chosen]


def _remoteness(market: Market, home: Facts) -> np.ndarray:
    """Each listing's distance, or without coordinates how many of its places differ."""
    if (point := point_of(market, home)) is not None:
        return distances_km(point, points_of(market, market.listings))
    places = [c.name for c in market.features if c.role in PLACE_ROLES and c.name in home]
    return (
        market.listings[places].astype(object).ne([home[n] for n in places]).sum(axis=1).to_numpy()
    )


def _numbers(market: Market, homes: pd.DataFrame, role: Role) -> pd.Series:
    column = market.find(role)
    return homes[column.name] if column else pd.Series(np.nan, index=homes.index)


def _median(values: pd.Series) -> float | None:
    return float(values.median()) if values.count() >= _FEWEST_FOR_A_MEDIAN else None
