"""A grid in words and figures, the same for the page, the PDF and the workbook."""

from collections.abc import Iterable
from dataclasses import dataclass
from string import ascii_uppercase

from ..formats import UNKNOWN, counted, listed, money, percent
from .adjustments import Line, Support
from .grid import Grid
from .rates import LEVEL

LETTERS = ascii_uppercase
NO_MAP = "These sales have no coordinates, so there is no map."
SUPPORT_HEADERS = ("Adjustment", "Rate", f"{percent(LEVEL)} interval", "Sales")
HEAVY_GROSS = 0.3
_ALL_DIGITS = 12
_AGREEING = 0.005


@dataclass(frozen=True)
class Row:
    """For each comparable a description, a figure, or both. `numbers` are the figures' values."""

    label: str
    home: str = ""
    texts: tuple[str, ...] = ()
    figures: tuple[str, ...] = ()
    numbers: tuple[float, ...] = ()
    edited: frozenset[int] = frozenset()
    is_total: bool = False
    is_share: bool = False

    def cells(self) -> list[tuple[str, str]]:
        """Each comparable's description and figure. The user's figures have an asterisk."""
        blanks = ("",) * max(len(self.texts), len(self.figures))
        starred = [f"{f}*" if at in self.edited else f for at, f in enumerate(self.figures)]
        return list(zip(self.texts or blanks, starred or blanks, strict=True))


def exact(amount: float, currency: str, *, signed: bool = False) -> str:
    """Money with no rounding, for figures that must add up: `$57.90`."""
    text = money(amount, currency, digits=_ALL_DIGITS, signed=signed)
    return f"{text}0" if text[-2:-1] == "." and text[:-2][-1:].isdigit() else text


def lettered(grid: Grid) -> list[str]:
    """Letters, as a number would run into the house number."""
    return [f"{LETTERS[at]} · {sale.name}" for at, sale in enumerate(grid.comparables)]


def grid_rows(grid: Grid) -> list[Row]:
    ways = tuple(comparable.way for comparable in grid.comparables)
    terms = tuple(comparable.terms for comparable in grid.comparables)
    return [
        *([Row("Distance", texts=tuple(way or UNKNOWN for way in ways))] if any(ways) else []),
        *([Row("Unusual terms", texts=terms)] if any(terms) else []),
        _total("Sale price", grid.prices, grid.currency),
        *(_adjustments(line, grid.currency) for line in grid.lines),
        _total("Adjusted price", grid.adjusted, grid.currency),
        _shares("Net adjustment", grid.net, signed=True),
        _shares("Gross adjustment", grid.gross),
        _shares("Weight", grid.shares),
    ]


def _total(label: str, prices: Iterable[float], currency: str) -> Row:
    numbers = tuple(map(float, prices))
    figures = tuple(exact(price, currency) for price in numbers)
    return Row(label, figures=figures, numbers=numbers, is_total=True)


def _adjustments(line: Line, currency: str) -> Row:
    figures = tuple(
        exact(amount, currency, signed=True) if amount or at in line.edited else ""
        for at, amount in enumerate(line.amounts)
    )
    return Row(line.label, line.home_value, line.values, figures, line.amounts, line.edited)


def _shares(label: str, shares: Iterable[float], *, signed: bool = False) -> Row:
    numbers = tuple(map(float, shares))
    figures = tuple(percent(share, 1, signed=signed) for share in numbers)
    return Row(label, figures=figures, numbers=numbers, is_share=True)


def support_rows(grid: Grid) -> list[tuple[str, ...]]:
    """Under `SUPPORT_HEADERS`. A line with no rate has only its label and the reason."""
    rows: list[tuple[str, ...]] = []
    for line in grid.lines:
        rows += [(line.label, *_supported(support, grid.currency)) for support in line.support]
        if line.remark:
            rows.append((line.label, line.remark))
        if letters := [LETTERS[at] for at in sorted(line.edited)]:
            rows.append((line.label, f"Set by judgement for {listed(letters)}"))
    return rows


def _supported(support: Support, currency: str) -> tuple[str, str, str]:
    rate, low, high = (
        percent(size, 1, signed=True) if support.is_share else exact(size, currency, signed=True)
        for size in (support.rate, support.low, support.high)
    )
    return f"{rate} {support.basis}", f"{low} to {high}", f"{support.sales:,}"


def verdict(grid: Grid) -> str:
    count, gap = len(grid.comparables), grid.value / grid.estimate - 1
    side = f"{percent(abs(gap), 1)} {'above' if gap > 0 else 'below'}"
    return (
        f"Adjusted to this home, {counted(count, 'comparable sale')} point{'s' * (count == 1)} to "
        f"{exact(grid.value, grid.currency)}, {'in line with' if abs(gap) < _AGREEING else side} "
        f"the model's estimate of {money(grid.estimate, grid.currency)}."
    )


def cautions(grid: Grid) -> list[str]:
    if grid.gross.min() <= HEAVY_GROSS:
        return list(grid.warnings)
    poor = (
        f"No sale is a close match: each needs adjustments of over {percent(HEAVY_GROSS)} in all."
    )
    return [*grid.warnings, poor]


def key_to(grid: Grid) -> str:
    starred = " *Set by judgement." * any(line.edited for line in grid.lines)
    return (
        "A sale that is better than this home is adjusted down, and a worse one up. Net adds a "
        f"sale's adjustments with their signs; gross ignores the signs.{starred}"
    )
