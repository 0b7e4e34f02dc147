"""A saved valuation back on the form, on its own sales, and the step that brings it up to date."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

import pandas as pd
import streamlit as st

from core.data.market import Facts, Market
from core.errors import InputError
from core.formats import counted, day
from core.workspace.contents import HOME_ID
from core.workspace.upgrades import likely_bases
from pages.common import state
from pages.common.display import lead, literal, note
from pages.common.home import REOPENED, UPDATED, home_settings, linked_valuation, start_home
from pages.common.terms import HOME_TERMS

if TYPE_CHECKING:
    from core.models.valuer.model import Estimate, Valuer
    from core.pricing.valuations import Valuation

_OF_THIS_VISIT = (HOME_ID, REOPENED, UPDATED, HOME_TERMS.level, HOME_TERMS.date)


def own_settings() -> dict[str, Any]:
    """Those of the home that a valuation keeps."""
    return {name: value for name, value in home_settings().items() if name not in _OF_THIS_VISIT}


def reopen(key: str, saved: "Valuation") -> None:
    if saved.grid.whole is None and key in (stored := state.workspace().valuations):
        found = (basis for basis in likely_bases(saved.basis) if _count(basis) == saved.sales)
        stored[key]["basis"] = next(found, saved.basis)
    terms = {
        HOME_TERMS.level: round(100 * saved.level),
        HOME_TERMS.date: saved.valued_at and saved.valued_at.isoformat(),
    }
    start_home(f"Reopened “{saved.name}”", saved.home, saved.settings | terms | {REOPENED: key})


def _count(basis: dict[str, Any]) -> int | None:
    with suppress(InputError):
        return len(state.market_on(basis))
    return None


def market_to_price_on(place: Any) -> Market:
    """The present one, unless a valuation is reopened. That is then said in `place`."""
    if (saved := linked_valuation(REOPENED)) is None:
        return state.current_market()
    market = state.market_on(saved.basis)
    sales = f"is open on its own {counted(saved.sales, 'sale')}, date and level."
    if len(market) != saved.sales:
        sales = (
            f"has its figures as saved. Its {counted(saved.sales, 'sale')} can't be found as they "
            f"were, so the reasons and any change are worked out on {len(market):,}."
        )
    with place.container(border=True, horizontal=True, vertical_alignment="center"):
        name = f"**{literal(saved.name)}**, saved on {day(saved.saved_at)},"
        st.markdown(f":material/bookmark: {name} {sales}", width="stretch")
        st.button("Bring up to date", icon=":material/update:", on_click=_update, args=[saved])
    return market


def _update(saved: "Valuation") -> None:
    settings = state.workspace().settings
    if REOPENED in settings:
        with state.undoable(f"Brought “{saved.name}” up to date"):
            settings[UPDATED] = settings.pop(REOPENED)


def show_changes(place: Any, valuer: "Valuer", home: Facts, estimate: "Estimate") -> None:
    if (saved := linked_valuation(UPDATED)) is None:
        return
    from core.comparables.grid import absent_warnings
    from core.pricing.valuations import changes_since
    from pages.sections.estimate.grid.edits import current_edits, current_grid

    with place.container(border=True):
        lead(f"“{saved.name}” is now on the present sales, date and level.")
        rows = changes_since(
            saved, len(valuer.market), estimate, current_grid(valuer, home, estimate)
        )
        table = pd.DataFrame(rows, columns=[" ", "As saved", "Now"]).map(literal)
        st.table(table, border="horizontal", hide_index=True)
        absent = absent_warnings(valuer.market, edits := current_edits())
        for warning in absent:
            st.warning(warning)
        kept = "Your comparables and edits are kept. " if edits.similar and not absent else ""
        note(f"{kept}The saved valuation is unchanged. Save this one to keep both.")
        st.button("Done", on_click=lambda: state.workspace().settings.pop(UPDATED, None))
