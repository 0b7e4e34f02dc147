"""Homes that the market's file already describes: its sales and its unsold listings."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..data.columns import Role
from ..data.homes.recognition import own_sales, same_home
from ..data.market import Facts, Market
from ..formats import money, month
from .form.fields import Form

if TYPE_CHECKING:
    from ..models.valuer.model import Valuer
from ..data.homes.recognition import home_name, matching

MOST_FOUND = 8


@dataclass(frozen=True)
class KnownHome:
    name: str
    # Its sale, or its listing.
    story: str
    # The form's facts that the file gives, and its address and identifier.
    facts: dict[str, Any]
    asking: float | None


def search_homes(form: Form, text: str) -> list[KnownHome]:
    """Listings, then sales from the latest, with every word in their address or identifier."""
    return list(islice(_found(form, text), MOST_FOUND))


def asking_prices(market: Market, listings: pd.DataFrame) -> np.ndarray:
    """A portal's export has one price column, which for an unsold home is the asking price."""
    return listings[(market.find(Role.LIST_PRICE) or market.price).name].to_numpy(float)


def seen_sentence(valuer: "Valuer", home: Facts) -> str:
    """Empty unless the model has learned from a sale of this very home."""
    market = valuer.market
    if not home_name(market, home):
        return ""
    own = own_sales(market, frame := market.frame([home]))
    if own.any() and same_home(market, frame)[0] < 0:
        # Files reuse row numbers, so a possible match counts only if most of the facts agree.
        facts = market.facts(market.sales.iloc[own.argmax()])
        own &= sum(home.get(name) == value for name, value in facts.items()) > 0.7 * len(facts)
    sales = _latest(market, own & market.trainable, 1)
    if sales.empty:
        return ""
    sentence = (
        f"The model has seen this home's sale, for {_sale(market, sales.iloc[0])}, "
        "and may lean towards that price."
    )
    if np.isnan(unseen := valuer.out_of_fold.loc[sales.index[0]]):
        return sentence
    return f"{sentence} Without it, the estimate at that time was {money(unseen, market.currency)}."


def _found(form: Form, text: str) -> Iterator[KnownHome]:
    market = form.market
    if len(listings := market.listings):
        listings = listings[matching(market, listings, text)].head(MOST_FOUND)
        prices = np.nan_to_num(asking_prices(market, listings)).tolist()
        for (_, row), asking in zip(listings.iterrows(), prices, strict=True):
            story = f"Unsold, asking {money(asking, market.currency, digits=None)}"
            yield _known(form, row, story if asking else "Unsold", asking)
    for _, row in _latest(market, matching(market, market.sales, text), MOST_FOUND).iterrows():
        yield _known(form, row, f"Sold for {_sale(market, row)}", 0.0)


def _known(form: Form, row: pd.Series, story: str, asking: float) -> KnownHome:
    recorded = form.market.facts(row)
    facts = {name: recorded[name] for name in form.fields if name in recorded}
    facts |= {name: str(row[name]) for name in form.identity if pd.notna(row[name])}
    return KnownHome(home_name(form.market, facts) or "No address", story, facts, asking or None)


def _sale(market: Market, sale: pd.Series) -> str:
    price = money(sale[market.price.name], market.currency, digits=None)
    when = None if market.dates is None else sale[market.dates.name]
    return f"{price} in {month(when)}" if when is not None and pd.notna(when) else price


def _latest(market: Market, among: np.ndarray, count: int) -> pd.DataFrame:
    """The latest few of the sales in a mask. Those with no date come last."""
    rows = np.flatnonzero(among)
    if market.dates is not None:
        rows = pd.Series(market.dates.to_numpy()[rows], rows).nlargest(count).index
    return market.sales.iloc[rows[:count]]
