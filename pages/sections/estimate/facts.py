"""The form: the main facts, then the location and further details, each drawn once opened."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.data.columns import LOCATION_ROLES
from core.data.homes.recognition import home_name
from core.data.market import Facts
from core.data.wording import fact_text
from core.formats import listed
from core.pricing.form.fields import Field, Form
from core.pricing.what_if import filled_in
from core.workspace.contents import HOME_ID
from pages.common.caching import cached_for_visitor
from pages.common.display import literal, note
from pages.common.home import agree, facts_out_of_step, home_settings, set_facts, start_home
from pages.common.state import undoable, workspace
from pages.common.views import section
from pages.common.widgets import kept, widget_key
from pages.sections.estimate import known, location
from pages.sections.estimate.fields import fact_input, field_grid, offer_to_follow

if TYPE_CHECKING:
    from core.models.valuer.model import Valuer


def show(place: DeltaGenerator, form: Form, home: Facts, valuer: "Valuer | None") -> None:
    likely = {}
    if valuer is not None:
        likely = cached_for_visitor(
            "filled", (form.market.digest, home), lambda: filled_in(valuer, home)
        )
    with place:
        _heading(form, home)
        _fields(form, form.main, home, likely)
        _further_facts(form, home, likely)
        _out_of_step(form, home)
        if idle := [f"“{name}”" for name in workspace().home if name not in home]:
            note(f"Not used, as the sales are no longer priced on them: {listed(idle)}.")


def _heading(form: Form, home: Facts) -> None:
    with st.container(horizontal=True):
        known.search(form)
        st.button(
            "New home",
            key=widget_key("new home"),
            icon=":material/restart_alt:",
            on_click=start_home,
            args=["Started a new home"],
            disabled=not (workspace().home or home_settings().keys() - {HOME_ID}),
        )
    # Always drawn, so that the fields keep their places and the focus.
    with st.container():
        if name := home_name(form.market, home):
            st.markdown(f":material/home_pin: **{literal(name)}**")


def _further_facts(form: Form, home: Facts, likely: Facts) -> None:
    if form.location:
        fold = section("Location", "location_on")
        if fold.open:
            with fold:
                _fields(form, form.location, home, likely)
                location.show(form, home)
    if form.details:
        fold = section("More details", "tune")
        if fold.open:
            with fold:
                _details(form, home, likely)


def _details(form: Form, home: Facts, likely: Facts) -> None:
    groups = list(form.details)
    if sum(map(len, form.details.values())) > 12:
        choice = {"options": groups, "required": True, "label_visibility": "collapsed"}
        groups = [kept(st.pills, "Group", "estimate.group", groups[0], **choice)]
    _fields(form, [field for group in groups for field in form.details[group]], home, likely)
    note("A fact left blank is priced as unknown. The grey hints are from similar homes.")


def _fields(form: Form, fields: Sequence[Field], home: Facts, likely: Facts) -> None:
    grid = field_grid()
    for field in fields:
        column, hint = field.column, "Unknown"
        if column.name in likely and column.role not in LOCATION_ROLES:
            hint = f"e.g. {fact_text(column, likely[column.name], unit=False)}"
        fact_input(grid, field, home.get(column.name), partial(set_facts, form), blank=hint)


def _out_of_step(form: Form, home: Facts) -> None:
    def follow(changes: Facts) -> None:
        with undoable("Changed other facts to fit"):
            set_facts(form, changes)
            agree()

    if proposed := facts_out_of_step(form):
        offer_to_follow(form, home, proposed, follow, "follow").button("Keep them", on_click=agree)
