"""What stands behind the price. Only the open tab is imported and worked out."""

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from core.data.market import Facts
from pages.common.display import note
from pages.common.home import current_form
from pages.common.views import show_views

if TYPE_CHECKING:
    from core.models.valuer.model import Estimate, Valuer

_TABS = {
    "Why this price": "reasons",
    "Comparables": "comparables",
    "What if": "what_if",
    "Asking price": "asking",
    "Report": "report",
    "Saved": "saved",
}


def show(valuer: "Valuer", home: Facts, estimate: "Estimate | None") -> None:
    views = {title: partial(_draw, module) for title, module in _TABS.items()}
    show_views("estimate.tab", views, valuer, home, estimate)


def _draw(module: str, valuer: "Valuer", home: Facts, estimate: "Estimate | None") -> None:
    is_described = current_form(valuer.market).describes(home)
    if module == _TABS["Saved"]:
        estimate = estimate if is_described else None
    elif estimate is None:
        return note("This needs an estimate. Check the facts on the form.")
    elif not is_described and module != _TABS["Why this price"]:
        return note("Give a fact about the home first, such as its size or its place.")
    return import_module(f".{module}", __name__).show(valuer, home, estimate)
