"""Before and after a change to the home, and its price against any one fact."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from core.charts.estimate import price_curve
from core.data.columns import COORDINATE_ROLES, Role
from core.data.market import Facts
from core.formats import money
from core.models.valuer.model import Estimate, Valuer
from core.pricing.form.changes import out_of_step, with_changes
from core.pricing.form.fields import Form
from core.pricing.what_if import CAUTION, WhatIf
from pages.common.caching import cached_for_visitor
from pages.common.display import chart, lead, literal, note
from pages.common.home import as_stored, current_form, current_home, in_units_of
from pages.common.state import workspace
from pages.common.views import column_choice, if_possible
from pages.common.widgets import kept
from pages.sections.estimate.fields import fact_input, field_grid, offer_to_follow

_FACTS, _VALUES = "home.what_if.facts", "home.what_if.values"


def show(valuer: Valuer, home: Facts, estimate: Estimate) -> None:
    form = current_form(valuer.market)
    study = WhatIf(valuer, form, current_home(form.market), estimate)
    inputs = (form.market.digest, study.facts, estimate)
    if not form.fields:
        note("This market has no facts to change.")
        return
    changing, drawing = st.columns(2, gap="large")
    with changing:
        if changes := _changes(form, study):
            with if_possible():
                _outcome(study, changes, inputs)
        else:
            _ideas(study, inputs)
    with drawing:
        _curve(study, inputs)
    note(CAUTION)


def _changes(form: Form, study: WhatIf) -> dict[str, Any]:
    settings = workspace().settings
    names = kept(
        st.multiselect,
        "Facts to change",
        _FACTS,
        [],
        options=list(form.fields),
        format_func=lambda name: form.fields[name].column.title,
        placeholder="Add a bathroom, a better kitchen…",
    )

    values = form.valid(in_units_of(form.market, settings.get(_VALUES, {})))
    changes = {name: values[name] for name in names if name in values}
    grid = field_grid()
    for name in names:
        value = changes.get(name, study.facts.get(name))
        fact_input(grid, form.fields[name], value, partial(_store, form), scope="what_if")
    return changes


def _store(form: Form, changes: Facts) -> None:
    settings = workspace().settings
    settings[_VALUES] = settings.get(_VALUES, {}) | as_stored(form.market, changes)
    settings[_FACTS] = list(dict.fromkeys([*settings.get(_FACTS, []), *changes]))


def _outcome(study: WhatIf, changes: Facts, inputs: tuple[Any, ...]) -> None:
    form, home = study.form, with_changes(study.facts, changes)
    currency = form.market.currency
    outcome, followers, proposed = cached_for_visitor(
        "outcome",
        (inputs, changes),
        lambda: (
            study.outcome(changes),
            study.followers(changes),
            out_of_step(form, study.facts, home),
        ),
    )
    lead(outcome.sentence(currency))
    row = st.container(horizontal=True)
    row.metric("Before", literal(money(outcome.before, currency)))
    row.metric("After", literal(money(outcome.after, currency)))
    if followers:
        note(followers)
    if proposed:
        offer_to_follow(form, home, proposed, partial(_store, form), "what_if.follow")


def _ideas(study: WhatIf, inputs: tuple[Any, ...]) -> None:
    currency = study.form.market.currency
    if not (ideas := cached_for_visitor("ideas", inputs, study.ideas)):
        return
    lead("These single steps go with the largest gains.")
    table = {
        "Change": [literal(idea.changes[0]) for idea in ideas],
        "Gain": [literal(money(idea.gain, currency, digits=None, signed=True)) for idea in ideas],
    }
    st.table(pd.DataFrame(table), border="horizontal", hide_index=True)


def _curve(study: WhatIf, inputs: tuple[Any, ...]) -> None:
    currency = study.form.market.currency
    columns = [field.column for field in study.form.fields.values()]
    columns.sort(
        key=lambda column: (column.role in COORDINATE_ROLES, column.role is not Role.LIVING_AREA)
    )
    name = column_choice("Price against", "estimate.against", columns)
    curve = cached_for_visitor("curve", (inputs, name), lambda: study.curve(name))
    lead(curve.sentence(currency))
    chart(cached_for_visitor("curve chart", (inputs, name), lambda: price_curve(curve, currency)))
