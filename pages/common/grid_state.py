"""The grid of the home on the form, with the user's edits, which the workspace keeps."""

from dataclasses import asdict, fields

from core.analysis.grid import Grid, build_grid, market_rates
from core.analysis.grid_edits import GridEdits
from core.data.market import Facts
from core.models.valuer import Estimate, Valuer
from pages.common.caching import remembered, shared
from pages.common.state import workspace

_KEYS = {field.name: f"grid.{field.name}" for field in fields(GridEdits)}


def current_edits() -> GridEdits:
    settings = workspace().settings
    return GridEdits(**{name: settings[key] for name, key in _KEYS.items() if key in settings})


def store_edits(edits: GridEdits) -> None:
    settings = workspace().settings
    for name, value in asdict(edits).items():
        if value:
            settings[_KEYS[name]] = value
        else:
            settings.pop(_KEYS[name], None)


def current_grid(valuer: Valuer, home: Facts, estimate: Estimate) -> Grid:
    digest, edits = valuer.market.digest, current_edits()

    def build() -> Grid:
        rates = shared(("rates", digest), lambda: market_rates(valuer), "Measuring adjustments…")
        return build_grid(valuer, rates, home, estimate, edits)

    return remembered("grid", (digest, home, estimate, edits), build)
