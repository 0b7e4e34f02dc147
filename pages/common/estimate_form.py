"""The form: the main facts, then the location and further details, each drawn once opened."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.analysis.form import Field, Form
from core.analysis.known_homes import home_name
from core.analysis.what_if import filled_in
from core.data.market import Facts
from core.features.wording import fact_text
from pages.common import estimate_known, estimate_location
from pages.common.caching import remembered
from pages.common.display import literal, note
from pages.common.estimate_fields import fact_input, field_grid
from pages.common.home import home_settings, set_fact, start_home
from pages.common.state import workspace
from pages.common.views import section
from pages.common.widgets import kept, widget_key

if TYPE_CHECKING:
    from core.models.valuer import Valuer


def show(place: DeltaGenerator, form: Form, home: Facts, valuer: "Valuer | None") -> None:
    with place:
        _main_facts(form, home)
        _further_facts(form, home, valuer)


def _main_facts(form: Form, home: Facts) -> None:
    entered = form.valid(workspace().home)
    with st.container(horizontal=True):
        estimate_known.search(form)
        _new_home_button(bool(entered))
    # Always drawn, so that the fields keep their places and the focus.
    with st.container():
        if known := home_name(form.market, home):
            st.markdown(f":material/home_pin: **{literal(known)}**")
    grid = field_grid()
    for field in form.main:
        name = field.column.name
        assumed = name in home and name not in entered
        fact_input(grid, field, home.get(name), partial(set_fact, form), assumed=assumed)


def _new_home_button(has_entries: bool) -> None:
    """Until something is entered, the same button brings back the home that it cleared."""
    key, cleared = widget_key("new home"), widget_key("cleared home")

    def clear() -> None:
        st.session_state[cleared] = workspace().home, home_settings()
        start_home()

    if not has_entries and (last := st.session_state.get(cleared)):
        st.button("Undo", key=key, icon=":material/undo:", on_click=start_home, args=last)
    else:
        icon = ":material/restart_alt:"
        st.button("New home", key=key, icon=icon, on_click=clear, disabled=not has_entries)


def _further_facts(form: Form, home: Facts, valuer: "Valuer | None") -> None:
    if form.location:
        fold = section("Location", "location_on")
        if fold.open:
            with fold:
                _fields(form, form.location, home, {})
                estimate_location.show(form, home)
    if form.details:
        fold = section("More details", "tune")
        if fold.open:
            with fold:
                _details(form, home, valuer)


def _details(form: Form, home: Facts, valuer: "Valuer | None") -> None:
    groups = list(form.details)
    if sum(map(len, form.details.values())) > 12:
        choice = {"options": groups, "required": True, "label_visibility": "collapsed"}
        groups = [kept(st.pills, "Group", "estimate.group", groups[0], **choice)]
    filled = {}
    if valuer is not None:
        filled = remembered("filled", (form.market.digest, home), lambda: filled_in(valuer, home))
    _fields(form, [field for group in groups for field in form.details[group]], home, filled)
    note("Facts left blank are unknown. The grey values are filled in from similar homes.")


def _fields(form: Form, fields: Sequence[Field], home: Facts, filled: Facts) -> None:
    grid = field_grid()
    for field in fields:
        name = field.column.name
        blank = fact_text(field.column, filled[name], unit=False) if name in filled else "Unknown"
        fact_input(grid, field, home.get(name), partial(set_fact, form), blank=blank)
