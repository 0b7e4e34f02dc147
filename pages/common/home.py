"""The home on the Estimate form."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from core.analysis.form import Form, form_for
from core.analysis.form_changes import changed
from core.data.market import Facts, Market
from pages.common.caching import computed
from pages.common.state import workspace

_HOME_SETTINGS = ("home.", "grid.")
ASKING_PRICE = "home.asking_price"


def current_form(market: Market) -> Form:
    return computed(form_for, market)


def current_home(market: Market) -> dict[str, Any]:
    """The form's facts, assumed ones included, and a known home's address and identifier."""
    return current_form(market).home(workspace().home)


def set_fact(form: Form, name: str, value: Any) -> None:
    space = workspace()
    space.home = changed(form, form.valid(space.home), name, value)


def home_settings() -> dict[str, Any]:
    """What belongs to the home on the form: its asking price, its comparables grid and the like."""
    settings = workspace().settings
    return {name: value for name, value in settings.items() if name.startswith(_HOME_SETTINGS)}


def start_home(facts: Facts | None = None, settings: Mapping[str, Any] | None = None) -> None:
    """Put another home on the form, by default the typical one. Nothing of the last one stays."""
    space = workspace()
    for name in home_settings():
        del space.settings[name]
    space.home = dict(facts or {})
    space.settings.update(deepcopy(settings or {}))
