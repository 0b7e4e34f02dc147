"""Columns that are no facts of their own: counters, codes, copies, the date or the price again."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from ...stats.groups import explained_share
from ...stats.robust import centred_ranks, rank_correlation
from ..columns import PLAIN_ROLES, Column, Role, first_with
from ..text.cells import combine_codes
from ..text.headers import read_header

_ROWS, _FEWEST_ROWS = 1500, 20
# Of two columns' ranks, from which one is the other rescaled or rounded.
_SAME = 0.997
_BAND_WORDS = (
    r"strat(a|um)|deciles?|quartiles?|quintiles?|quantiles?|percentiles?|tier|bracket|band"
)
_MAP_WORDS = r"x|y|coord\w*|east\w*|north\w*|utm"


def _sample(sales: pd.DataFrame) -> pd.DataFrame:
    """In runs of neighbouring rows, which show a counter."""
    runs = np.linspace(0, max(len(sales) - _ROWS // 10, 0), 10).astype(int)
    return sales.iloc[np.unique(runs[:, None] + np.arange(min(len(sales), _ROWS // 10)))]


def copies(columns: Sequence[Column], sales: pd.DataFrame) -> dict[str, str]:
    """By name, the column that each of these says again. Those with a known meaning stay."""
    kept = [c for c in columns if c.is_feature and len(sales) >= _FEWEST_ROWS]
    kept.sort(key=lambda column: (column.role in PLAIN_ROLES, not column.is_recognised))
    sales = _sample(sales)
    numbers = _rescalings([column for column in kept if column.is_numeric], sales)
    return dict([*numbers, *_recodings([c for c in kept if c.is_categorical], sales)])


def redundant(columns: Sequence[Column], sales: pd.DataFrame) -> Iterator[tuple[str, str]]:
    """Of these columns, each that is no fact about a home, with the reason."""
    if len(sales) < _FEWEST_ROWS:
        return
    whole, sales = sales, _sample(sales)
    price, sold = (first_with(role, columns) for role in (Role.PRICE, Role.SALE_DATE))
    assert price is not None
    ranks = centred_ranks(sales[price.name].to_numpy(float))
    dates = pd.DatetimeIndex(sales[sold.name]) if sold else None
    facts, listed = [c for c in columns if c.is_feature], _after_listing(columns, sales)
    codes = {column.name: pd.factorize(sales[column.name])[0] for column in facts}
    for column in facts:
        if (
            not column.is_recognised
            and not codes[column.name].any()
            and _is_flat(whole[column.name])
        ):
            yield column.name, "The same in every sale"
        elif column.role in PLAIN_ROLES and codes[column.name].max() > 0:
            own = codes[column.name]
            if _is_price_band(column, own, ranks):
                yield column.name, "A band of the price, so it gives the answer away"
            elif dates is not None and _restates_date(column, sales, own, dates):
                yield column.name, "Says the sale date again"
            elif not column.is_recognised and (why := _no_fact(column, sales, listed)):
                yield column.name, why


def _is_flat(values: pd.Series) -> bool:
    return bool((values == values.iloc[0]).all())


def _is_price_band(column: Column, codes: np.ndarray, ranks: np.ndarray) -> bool:
    """Whether its levels put the sales in order of price nearly as well as any could."""
    known = codes >= 0
    counts = np.bincount(codes[known])
    most = 1 - np.sum((counts / counts.sum()) ** 3)
    if 8 * len(counts) > known.sum() or most < 0.3 or known.mean() < 0.5:
        return False
    is_named = read_header(column.name).has(_BAND_WORDS)
    least = 0.5 if is_named else 0.99 if column.is_recognised else 0.95
    return explained_share(codes[known], centred_ranks(ranks[known])) > least * most


def _after_listing(columns: Sequence[Column], sales: pd.DataFrame) -> list[np.ndarray]:
    """The days on market, and the price over the asking price."""
    found = [sales[c.name].to_numpy(float) for c in columns if c.role is Role.DAYS_ON_MARKET]
    price, asking = (first_with(role, columns) for role in (Role.PRICE, Role.LIST_PRICE))
    ratios = [(sales[price.name] / sales[asking.name]).to_numpy()] if price and asking else []
    return found + ratios


def _no_fact(column: Column, sales: pd.DataFrame, listed: list[np.ndarray]) -> str | None:
    if not column.is_numeric or read_header(column.name).has(_MAP_WORDS):
        return None
    numbers = sales[column.name].to_numpy(float)
    if np.isfinite(numbers).sum() < _FEWEST_ROWS:
        return None
    if any(abs(rank_correlation(numbers, other)) > 0.7 for other in listed):
        return "Known only after listing"
    known = numbers[np.isfinite(numbers)]
    steps = np.sign(np.diff(known))
    if abs(steps.sum()) > max(1, 0.85 * np.abs(steps).sum()):
        return "Follows the order of the rows, as a counter does"
    known = known[known != 0]
    digits = np.floor(np.log10(np.abs(known))).astype(int)
    is_code = not np.any(known % 1) and np.mean(known % 10 == 0) < 0.3 and np.median(digits) >= 5
    if is_code and np.mean(digits == np.median(digits)) > 0.9:
        return "A code or an identifier, not a fact about the home"
    return None


def _restates_date(
    column: Column, sales: pd.DataFrame, codes: np.ndarray, dates: pd.DatetimeIndex
) -> bool:
    known = (codes >= 0) & dates.notna()
    codes, dates = codes[known], dates[known]
    if known.sum() < _FEWEST_ROWS or np.bincount(codes).max() > 0.9 * len(codes):
        return False
    numbers = sales[column.name].to_numpy(float)[known] if column.is_numeric else None
    if numbers is not None and abs(rank_correlation(numbers, dates.asi8)) > 0.98:
        return True
    if column.is_recognised:
        return False
    for period in (dates.year * 12 + dates.month, dates.year, dates.month, dates.day_of_week):
        periods = combine_codes([period.to_numpy(int)])
        if (
            3 * periods.max() < len(codes)
            and combine_codes([periods, codes]).max() == periods.max()
        ):
            return True
    return False


def _rescalings(columns: Sequence[Column], sales: pd.DataFrame) -> Iterator[tuple[str, str]]:
    """Zeros count as blanks: two columns that are mostly zero would seem alike."""
    values = sales[[column.name for column in columns]]
    values = values.where(values != 0)
    varied = [at for at, count in enumerate(values.nunique()) if count >= 8]
    values, columns = values.iloc[:, varied], [columns[at] for at in varied]
    ties = values.rank().corr(min_periods=_FEWEST_ROWS).abs().to_numpy()
    known, gone = values.notna().to_numpy(), set[int]()
    for later, first in zip(*np.nonzero(np.tril(ties > 0.97, -1)), strict=True):
        is_open = columns[later].role in PLAIN_ROLES and not {first, later} & gone
        is_covered = known[known[:, later], first].mean() > 0.95
        pair = values.iloc[:, [later, first]].to_numpy().T
        if is_open and is_covered and abs(rank_correlation(*pair)) > _SAME:
            gone.add(later)
            yield columns[later].name, columns[first].name


def _recodings(columns: Sequence[Column], sales: pd.DataFrame) -> Iterator[tuple[str, str]]:
    """Levels are numbered as they first appear, so a code and its description come out equal."""
    firsts: dict[bytes, Column] = {}
    for column in columns:
        own = pd.factorize(sales[column.name])[0]
        if 2 <= own.max() < len(own) / 3:
            first = firsts.setdefault(own.tobytes(), column)
            if first is not column and column.role in PLAIN_ROLES and not column.part_of:
                yield column.name, first.name
