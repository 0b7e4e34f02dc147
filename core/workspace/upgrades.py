"""From each earlier format of a workspace's JSON to the next."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any

from ..formats import counted
from .contents import LAST_READ

# The keys of a state that make its market. A saved valuation keeps its own.
BASIS = ("files", "options", "filters", "held_out", "invalid")


def _from_1(state: dict[str, Any]) -> dict[str, Any]:
    settings, lists = _edits_from_1(state["settings"], state["home"]), {}
    if upload := settings.pop("list.upload", None):
        lists["list"] = {"name": upload["name"], "content": upload.get("content", "")}
    # Which sales a valuation rested on was not kept. `likely_bases` looks for them from here.
    basis = {key: state[key] for key in BASIS}
    return state | {
        "home": _given(state["home"]),
        "scales": None,
        "settings": settings | ({LAST_READ: {"inputs": ""}} if state["files"] else {}),
        "valuations": {
            key: _valuation_from_1(valuation) | {"basis": basis}
            for key, valuation in state["valuations"].items()
        },
        "lists": lists,
        "recipes": {},
        "history": {},
    }


def likely_bases(basis: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The markets that a valuation of format 1 may have been saved on."""
    files = list(basis["files"].items())
    counts = range(len(files), 0, -1) or [0]
    for count, filters, invalid in product(counts, (basis["filters"], {}), (basis["invalid"], [])):
        yield basis | {"files": dict(files[:count]), "filters": filters, "invalid": invalid}


def _valuation_from_1(saved: dict[str, Any]) -> dict[str, Any]:
    """Its figures took some facts for granted. It keeps them apart, and says so."""
    valuation = dict(saved)
    given = _given(valuation.pop("entered"))
    assumed = {name: value for name, value in saved["home"].items() if name not in given}
    flag = f"Its range takes as true {counted(len(assumed), 'fact')} that nobody gave"
    return valuation | {
        "home": {name: value for name, value in saved["home"].items() if name in given},
        "assumed": assumed,
        "settings": _edits_from_1(saved["settings"], given, saved["grid"]["comparables"]),
        "flags": saved["flags"] + [flag] * bool(assumed),
    }


def _edits_from_1(
    saved: dict[str, Any], given: dict[str, Any], comparables: Sequence[dict[str, Any]] = ()
) -> dict[str, Any]:
    """A grid's edits now note only the facts given, and hold on to their sales."""
    settings, added = dict(saved), saved.get("grid.added", ())
    if noted := settings.get("grid.facts"):
        settings["grid.facts"] = {name: noted[name] for name in _given(given) if name in noted}
    if comparables and any(name.startswith("grid.") for name in settings):
        settings["grid.similar"] = [sale["id"] for sale in comparables if sale["id"] not in added]
    return settings


def _given(facts: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in facts.items() if value is not None}


UPGRADES: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {1: _from_1}
