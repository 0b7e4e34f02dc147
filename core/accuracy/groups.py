"""A backtest's errors by price tier, neighbourhood and period."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..data.filters import area_column
from ..data.market import Market
from ..formats import counted, money, percent
from ..stats.metrics import Errors, tiers
from .backtest import Backtest

GROUPINGS = {"tier": "Price tier", "place": "Neighbourhood", "period": "Period"}
FEWEST_IN_A_PLACE = 5
# Groups smaller than this are shown, but too chancy to name as the best or the worst.
FEWEST_TO_RANK = 15
OTHER_PLACES = "Smaller or unknown"
# The longest span in days that each kind of period suits, with its label.
_PERIODS = ((400, "M", "%b %Y"), (1500, "Q", "Q%q %Y"), (np.inf, "Y", "%Y"))


@dataclass(frozen=True)
class Breakdown:
    grouping: str
    groups: dict[str, Errors]
    level: float

    @property
    def finding(self) -> str:
        ranked = sorted(
            (errors.mdape, name, errors.count)
            for name, errors in self.groups.items()
            if errors.count >= FEWEST_TO_RANK and name != OTHER_PLACES
        )
        if len(ranked) < 2:
            return "There are too few sales in these groups to say which is priced best."
        homes = "homes estimated at " if self.grouping == "tier" else ""
        best, worst = (
            f"{homes}{name} ({percent(error, 1)}, {counted(count, 'sale')})"
            for error, name, count in (ranked[0], ranked[-1])
        )
        return f"The median error is smallest for {best} and largest for {worst}."

    def table(self) -> pd.DataFrame:
        """Shares are in percent."""
        table = pd.DataFrame(
            {GROUPINGS[self.grouping]: name, "Sales": errors.count, "Median error": errors.mdape}
            | {f"Within {percent(close)}": share for close, share in errors.within.items()}
            | {
                "Bias": errors.bias,
                f"In the {percent(self.level)} range": errors.coverage[self.level],
            }
            for name, errors in self.groups.items()
        )
        table.iloc[:, 2:] *= 100
        return table


def groupings_for(market: Market) -> list[str]:
    has = {"tier": True, "place": _places(market) is not None, "period": market.dates is not None}
    return [grouping for grouping in GROUPINGS if has[grouping]]


def group_labels(test: Backtest, grouping: str) -> pd.Categorical:
    """The group of each tested sale, with the groups in the order to show them."""
    places, dates = _places(test.tested), test.tested.dates
    if grouping == "place" and places is not None:
        return _by_place(places)
    if grouping == "period" and dates is not None:
        return _by_period(dates)
    return _by_tier(test.estimates, test.tested.currency)


def breakdown(test: Backtest, grouping: str) -> Breakdown:
    labels = group_labels(test, grouping)
    rows = pd.Series(labels).groupby(labels).indices
    groups = {name: test.errors(rows[name]) for name in labels.categories if name in rows}
    return Breakdown(grouping, groups, test.level)


def _places(market: Market) -> pd.Series | None:
    column = area_column(market)
    return None if column is None else market.sales[column.name]


def _by_tier(estimates: np.ndarray, currency: str) -> pd.Categorical:
    """By estimate: grouped by price, even a perfect model would seem to overvalue cheap homes."""
    tier = tiers(estimates, min(len(estimates), 5 if len(estimates) >= 150 else 3))
    ends = pd.Series(estimates).groupby(tier).agg(["min", "max"]).to_numpy()
    names = [" to ".join(money(end, currency, digits=3) for end in pair) for pair in ends]
    return pd.Categorical(np.array(names)[tier], list(dict.fromkeys(names)))


def _by_place(places: pd.Series) -> pd.Categorical:
    counts = places.value_counts().drop(OTHER_PLACES, errors="ignore")
    large = counts.index[counts >= FEWEST_IN_A_PLACE].tolist()
    names = places.astype(object).where(places.isin(large), OTHER_PLACES)
    return pd.Categorical(names, [*large, OTHER_PLACES])


def _by_period(dates: pd.Series) -> pd.Categorical:
    days = (dates.max() - dates.min()).days
    _, frequency, pattern = next(period for period in _PERIODS if days <= period[0])
    codes, periods = pd.factorize(dates.dt.to_period(frequency), sort=True)
    return pd.Categorical.from_codes(
        codes % (len(periods) + 1), [*periods.strftime(pattern), "No date"]
    )
