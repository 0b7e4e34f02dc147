"""The home on the Estimate form, and the saved valuation that it may have come from."""

import secrets
from collections.abc import Mapping
from copy import deepcopy
from typing import TYPE_CHECKING, Any

from core.data.market import Facts, Market, rescaled
from core.pricing.form.changes import out_of_step, with_changes
from core.pricing.form.fields import Form, form_for
from core.workspace.contents import HOME_ID, HOME_SETTINGS
from pages.common.caching import cached_by_digest, cached_for_visitor
from pages.common.state import undoable, workspace

if TYPE_CHECKING:
    from core.pricing.valuations import Valuation

ASKING_PRICE = "home.asking_price"
# The id of the saved valuation that is open on its own sales, or that was brought up to date.
REOPENED, UPDATED = "home.reopened", "home.updated"
# The facts as they were before the changes that left others out of step.
_AGREED = "home.agreed"


def current_form(market: Market) -> Form:
    return cached_by_digest(form_for, market)


def current_home(market: Market) -> dict[str, Any]:
    """The facts given, and a known home's address and identifier."""
    return current_form(market).valid(in_units_of(market, workspace().home))


def in_units_of(market: Market, stored: Facts) -> dict[str, Any]:
    return rescaled(stored, workspace().scales or {}, market.scales)


def as_stored(market: Market, facts: Facts) -> dict[str, Any]:
    return rescaled(facts, market.scales, workspace().scales or {})


def set_facts(form: Form, changes: Facts) -> None:
    """Changes these facts and no other. None makes one unknown."""
    space = workspace()
    space.settings.setdefault(_AGREED, space.home)
    space.home = with_changes(space.home, as_stored(form.market, changes))
    if not facts_out_of_step(form):
        agree()


def facts_out_of_step(form: Form) -> dict[str, Any]:
    if (agreed := workspace().settings.get(_AGREED)) is None:
        return {}
    homes = form.valid(in_units_of(form.market, agreed)), current_home(form.market)
    return cached_for_visitor(
        "out of step", (form.market.digest, homes), lambda: out_of_step(form, *homes)
    )


def agree() -> None:
    """Takes the facts as they stand."""
    workspace().settings.pop(_AGREED, None)


def home_settings() -> dict[str, Any]:
    """What belongs to the home on the form: its asking price, its comparables grid and the like."""
    settings = workspace().settings
    return {name: value for name, value in settings.items() if name.startswith(HOME_SETTINGS)}


def start_home(
    label: str, stored: Facts | None = None, settings: Mapping[str, Any] | None = None
) -> None:
    """Puts another home on the form, by default a blank one. `label` names the step to undo."""
    space = workspace()
    with undoable(label, if_any=bool(space.home or home_settings().keys() - {HOME_ID})):
        for name in home_settings():
            del space.settings[name]
        space.home = dict(stored or {})
        space.settings.update(deepcopy(settings or {}), **{HOME_ID: secrets.token_hex(8)})


def linked_valuation(link: str) -> "Valuation | None":
    """The one that the form is `REOPENED` on, or `UPDATED` from, unless it has been deleted."""
    space = workspace()
    if (stored := space.valuations.get(str(space.settings.get(link)))) is None:
        return None
    from core.pricing.valuations import read_valuation

    return read_valuation(stored)
