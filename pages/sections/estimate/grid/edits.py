"""The grid of the home on the form, with the user's edits, which the workspace keeps."""

from dataclasses import replace

from core.comparables.edits import GridEdits
from core.comparables.grid import Grid, build_grid, market_rates
from core.data.market import Facts
from core.models.valuer.model import Estimate, Valuer
from pages.common.caching import cached_by_key, cached_for_visitor
from pages.common.home import REOPENED, linked_valuation
from pages.common.state import workspace


def current_edits() -> GridEdits:
    return GridEdits.from_settings(workspace().settings)


def store_edits(edits: GridEdits) -> None:
    settings = workspace().settings
    for name, value in edits.as_settings().items():
        if value:
            settings[name] = value
        else:
            settings.pop(name, None)


def edits_of(grid: Grid) -> GridEdits:
    """To build on: tied to the sales in this grid, and to the home as it is."""
    edits = current_edits().pinned([sale.id for sale in grid.comparables])
    return edits if edits.facts else edits.made_for(workspace().home)


def current_grid(valuer: Valuer, home: Facts, estimate: Estimate) -> Grid:
    """A reopened valuation's stands as it was saved, until something in it is changed."""
    market, edits, saved = valuer.market, current_edits(), linked_valuation(REOPENED)
    if saved is None or (saved.estimate, saved.edits) != (estimate, edits):
        return _built(valuer, home, estimate, edits)
    if saved.grid.whole is not None:
        return replace(saved.grid.whole, currency=market.currency)
    adjusted = {sale.id: sale.adjusted for sale in saved.grid.comparables}
    return _built(valuer, home, estimate, edits.pinned(list(adjusted))).adjusted_to(adjusted)


def _built(valuer: Valuer, home: Facts, estimate: Estimate, edits: GridEdits) -> Grid:
    digest = valuer.market.digest

    def build() -> Grid:
        rates = cached_by_key(
            ("rates", digest), lambda: market_rates(valuer), "Measuring adjustments…"
        )
        return build_grid(valuer, rates, home, estimate, edits)

    return cached_for_visitor("grid", (digest, home, estimate, edits), build)
