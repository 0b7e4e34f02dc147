"""A list of homes, priced at one date and ranked by their asking prices."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..comparables.search import NONE, find_comparables
from ..data.columns import Role
from ..data.homes.reading import Homes, names_a_home
from ..data.homes.recognition import same_home
from ..data.market import Market
from ..formats import counted, listed, money
from ..jobs import Progress, part_of, unwatched
from ..models.valuer.flags import SEPARATOR
from ..models.valuer.model import Valuer
from .words import as_shown

GAP, VERDICT, RANK, SEEN = "asking_vs_estimate", "asking_is", "overpricing_rank", "sale_seen"
COMPARABLES = ("comparable_1", "comparable_2", "comparable_3")
_NAME_ROLES = (Role.IDENTIFIER, Role.ADDRESS)
ABOVE, WITHIN, BELOW = "Above the range", "Within the range", "Below the range"


@dataclass(frozen=True, eq=False)
class PricedList:
    # One row for each row in, in order: its own columns, then the figures.
    table: pd.DataFrame
    # The same rows by name, without their facts: the most overpriced first, if any has a price.
    ranking: pd.DataFrame
    summary: str
    # Sentences on the columns that were not used and the cells that could not be read.
    notices: tuple[str, ...]
    homes: Homes
    # The flags that every priced home has. `ranking` leaves them out.
    common_flags: tuple[str, ...]

    @cached_property
    def flagged(self) -> pd.DataFrame:
        return self.ranking[self.ranking["flags"] != ""]


def price_list(
    valuer: Valuer,
    homes: Homes,
    level: float,
    as_of: pd.Timestamp | None,
    progress: Progress = unwatched,
) -> PricedList:
    market = valuer.market
    valued = valuer.value(homes, level, as_of, part_of(progress, 0, 2)).reset_index(drop=True)
    given, figures = valued.iloc[:, : homes.given.shape[1]], valued.iloc[:, homes.given.shape[1] :]
    asking, priced = _against_asking(homes.asking, figures), figures["estimate"].notna().to_numpy()
    extra = pd.concat(
        [asking, _comparables(valuer, homes.facts, priced, as_of, part_of(progress, 1, 2))], axis=1
    )
    if (seen := np.isin(same_home(market, homes.facts), market.groups[market.trainable])).any():
        extra[SEEN] = np.where(seen, "Yes", "No")
    given = given.rename(columns={name: f"{name} (given)" for name in extra})
    ranking = pd.concat([_names(market, homes), figures, extra], axis=1)
    if RANK in ranking:
        ranking = ranking.assign(asking=homes.asking).sort_values(RANK, kind="stable")
    table = pd.concat([given, figures, extra], axis=1)
    notices = homes.notices
    if as_of is not None and market.dates is not None and homes.facts[market.dates.name].count():
        notices += ("The list's own sale dates are not used: every home is valued at one date.",)
    common = _common_flags(ranking)
    ranking["flags"] = _without(ranking["flags"], common)
    return PricedList(table, ranking, _summary(ranking, market.currency), notices, homes, common)


def _common_flags(ranking: pd.DataFrame) -> tuple[str, ...]:
    """Said once, or they would bury the flags that single out a home."""
    texts = ranking["flags"][ranking["estimate"].notna()]
    if len(texts) < 2:
        return ()
    first, *rest = (text.split(SEPARATOR) for text in texts.unique())
    return tuple(flag for flag in first if flag and all(flag in flags for flags in rest))


def _without(texts: pd.Series, flags: tuple[str, ...]) -> pd.Series:
    left = {t: [flag for flag in t.split(SEPARATOR) if flag not in flags] for t in texts.unique()}
    return texts.map({text: SEPARATOR.join(own) for text, own in left.items()})


def for_screen(rows: pd.DataFrame, most: int) -> pd.DataFrame:
    """Both ends of a ranking, with the gap in percent and no more digits than a page shows."""
    if len(rows) > most:
        rows = pd.concat([rows.head(most // 2), rows.tail(most // 2)])
    rounded = {
        name: [as_shown(price) for price in rows[name]] for name in ("estimate", "low", "high")
    }
    rows = rows.assign(**rounded, **({GAP: 100 * rows[GAP]} if GAP in rows else {}))
    return rows if rows["flags"].any() else rows.drop(columns="flags")


def _against_asking(asking: np.ndarray | None, figures: pd.DataFrame) -> pd.DataFrame:
    if asking is None or (gaps := asking / figures["estimate"] - 1).isna().all():
        return pd.DataFrame(index=figures.index)
    verdicts = np.select(
        [gaps.isna(), asking > figures["high"], asking < figures["low"]], ["", ABOVE, BELOW], WITHIN
    )
    ranks = gaps.rank(ascending=False, method="min").astype("Int64")
    return pd.DataFrame({GAP: gaps.round(4), VERDICT: verdicts, RANK: ranks})


def _comparables(
    valuer: Valuer,
    homes: pd.DataFrame,
    usable: np.ndarray,
    as_of: pd.Timestamp | None,
    progress: Progress,
) -> pd.DataFrame:
    market = valuer.market
    found = np.full((len(usable), len(COMPARABLES)), NONE)
    found[usable] = find_comparables(valuer, homes[usable], len(COMPARABLES), as_of, progress)
    positions = np.unique(found[found != NONE])
    names = market.names(market.sales.iloc[positions])
    texts = np.full(len(market) + 1, "", dtype=object)
    texts[positions] = [
        f"{name} ({money(price, market.currency, digits=None)})"
        for name, price in zip(names, market.prices[positions], strict=True)
    ]
    return pd.DataFrame(texts[found], columns=list(COMPARABLES), dtype="str")


def _names(market: Market, homes: Homes) -> pd.Series:
    names = "Row " + pd.Series(np.arange(1, len(homes) + 1)).astype("str")
    known = [homes.facts[column.name] for role in _NAME_ROLES if (column := market.find(role))]
    own = [cells for header, cells in homes.given.items() if names_a_home(str(header))]
    for cells in (*own, *known):
        names = cells.astype("str").replace("", None).fillna(names)
    return names.rename("home")


def _summary(ranking: pd.DataFrame, currency: str) -> str:
    prices = ranking["estimate"].dropna()
    if prices.empty:
        return "No row could be priced. Each has its reason under Flags."
    at = "at" if len(prices) == 1 else "at a median of"
    sentences = [f"{counted(len(prices), 'home')} priced, {at} {money(prices.median(), currency)}."]
    if VERDICT in ranking:
        above, below = ((ranking[VERDICT] == verdict).sum() for verdict in (ABOVE, BELOW))
        sentences.append(f"Asking prices: {above:,} above the range and {below:,} below it.")
    flagged = (ranking["flags"][prices.index] != "").sum()
    troubles = [
        *([f"{counted(flagged, 'home')} flagged for a second look"] if flagged else []),
        *([f"{counted(bad, 'row')} not priced"] if (bad := len(ranking) - len(prices)) else []),
    ]
    return " ".join([*sentences, f"{listed(troubles)}."] if troubles else sentences)
