"""What a client report says about one home."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from ..comparables.adjustments import fact_key
from ..comparables.edits import GridEdits
from ..comparables.grid import Grid, build_grid, market_rates
from ..comparables.search import sales_around
from ..comparables.text import exact
from ..data.columns import COORDINATE_ROLES, Role
from ..data.homes.reading import Homes
from ..data.homes.recognition import home_name, identity_columns
from ..data.market import Facts, Market
from ..data.wording import fact_text
from ..formats import counted, money, month, movement, percent
from ..models.valuer.flags import SEPARATOR
from ..models.valuer.model import OUTPUT, Estimate, Valuer
from ..models.valuer.reasons import Reasons
from ..pricing.known_homes import seen_sentence
from ..pricing.words import date_sentence, main_reasons, reasons_for, reasons_sentence
from ..stats.metrics import Errors

_UNLISTED = COORDINATE_ROLES | {Role.SALE_TERMS}
_MOST_FACTS = 16


@dataclass(frozen=True)
class Broker:
    name: str = ""
    # From `shrunk_logo`.
    logo: bytes | None = None


@dataclass(frozen=True, eq=False)
class Report:
    title: str
    date_sentence: str
    facts: tuple[tuple[str, str], ...]
    estimate: Estimate
    recommended: float
    cautions: tuple[str, ...]
    reasons: Reasons
    reasons_sentence: str
    grid: Grid
    # Where the market's sales nearest to the comparables lie.
    backdrop: np.ndarray
    in_miles: bool
    # The market index with its band; None without a period to draw.
    trend: pd.DataFrame | None
    basis: str
    accuracy: Errors


def compose_report(
    valuer: Valuer,
    facts: Facts,
    estimate: Estimate,
    grid: Grid,
    *,
    title: str = "",
    recommended: float | None = None,
) -> Report:
    """Only priced facts and addresses are taken from the file, never its free text."""
    market, index = valuer.market, valuer.index
    reasons = reasons_for(valuer, facts, estimate)
    flags = list(estimate.flags)
    for column in (each for each in market.features if not each.is_recognised):
        named = rf"(?<=: ){re.escape(column.label)}(?= is )|(?<=this ){re.escape(column.label)}$"
        flags = [re.sub(named, "recorded detail", flag) for flag in flags]
    cautions = [*(f"{flag}." for flag in dict.fromkeys(flags)), seen_sentence(valuer, facts)]
    return Report(
        title=title.strip() or title_of(market, facts),
        date_sentence=date_sentence(estimate.valued_at, index.last if index else None),
        facts=_facts(valuer, facts, grid),
        estimate=estimate,
        recommended=recommended or estimate.price,
        cautions=tuple(filter(None, cautions)),
        reasons=main_reasons(reasons),
        reasons_sentence=reasons_sentence(reasons, market.currency),
        grid=grid,
        backdrop=sales_around(market, grid.points),
        in_miles=market.in_miles,
        trend=index.curve() if index and index.first < index.last else None,
        basis=_basis(valuer),
        accuracy=valuer.errors,
    )


def reports_for(
    valuer: Valuer,
    homes: Homes,
    level: float = 0.9,
    as_of: date | None = None,
    recommended: float | None = None,
) -> Iterator[Report | str]:
    """Each home's report, with an untouched grid and `value`'s figures; or why it has none."""
    market, rates = valuer.market, market_rates(valuer)
    priced = valuer.value(homes, level, as_of).iloc[:, -len(OUTPUT) :]
    for row, (price, low, high, valued_at, flags) in enumerate(priced.itertuples(index=False)):
        if np.isnan(price):
            yield flags
            continue
        home = homes.facts.iloc[row]
        facts = market.facts(home) | home[list(identity_columns(market))].dropna().to_dict()
        when = None if pd.isna(valued_at) else valued_at
        estimate = Estimate(
            price, low, high, level, when, tuple(filter(None, flags.split(SEPARATOR)))
        )
        grid = build_grid(valuer, rates, facts, estimate, GridEdits())
        yield compose_report(valuer, facts, estimate, grid, recommended=recommended)


def title_of(market: Market, facts: Facts) -> str:
    """The address, else the identifier, else the neighbourhood."""
    column = market.find(Role.NEIGHBOURHOOD)
    place = column and facts.get(column.name)
    return home_name(market, facts) or (f"Your home in {place}" if place else "Your home")


def summary(estimate: Estimate, recommended: float | None, currency: str) -> str:
    opening, price = "Your client's report will recommend", money(estimate.price, currency)
    if not recommended:
        return f"{opening} the estimate, {price}, unless you enter a price of your own."
    side = "inside" if estimate.low <= recommended <= estimate.high else "outside"
    return (
        f"{opening} {exact(recommended, currency)}, beside the estimate of {price} "
        f"and {side} its {percent(estimate.level)} range."
    )


def _facts(valuer: Valuer, facts: Facts, grid: Grid) -> tuple[tuple[str, str], ...]:
    """The grid's facts, then the others that matter most to price."""
    main = {line.key: at for at, line in enumerate(grid.lines)}
    known = [
        column
        for column in valuer.market.features
        if facts.get(column.name) is not None
        and column.is_recognised
        and column.role not in _UNLISTED
    ]
    known.sort(key=lambda c: (main.get(fact_key(c), len(main)), -valuer.importance[c.name]))
    return tuple((c.label, fact_text(c, facts[c.name])) for c in known[:_MOST_FACTS])


def _basis(valuer: Valuer) -> str:
    market, index = valuer.market, valuer.index
    period = f" from {month(index.first)} to {month(index.last)}" if index else ""
    return f"{counted(int(market.trainable.sum()), 'sale')}{period}"


def trend_sentence(trend: pd.DataFrame) -> str:
    last = trend["date"].iloc[-1]
    since = max(trend["date"].iloc[0], last - pd.DateOffset(years=1))
    days = (trend["date"] - since).dt.days
    change = trend["index"].iloc[-1] / np.interp(0, days, trend["index"]) - 1
    moved = movement(change, 1)
    return f"The price of an unchanged home {moved} from {month(since)} to {month(last)}."
