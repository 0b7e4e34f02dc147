"""Before and after a change to the home, and its price against any one fact."""

from typing import Any

import pandas as pd
import streamlit as st

from core.analysis.form import Form
from core.analysis.what_if import CAUTION, WhatIf, what_if
from core.charts.what_if import price_curve
from core.data.columns import COORDINATE_ROLES, Role
from core.data.market import Facts
from core.formats import money
from core.models.valuer import Estimate, Valuer
from pages.common.caching import remembered
from pages.common.display import chart, lead, literal, note
from pages.common.estimate_fields import fact_input, field_grid
from pages.common.home import current_form
from pages.common.state import workspace
from pages.common.views import column_choice
from pages.common.widgets import kept

_FACTS, _VALUES = "home.what_if.facts", "home.what_if.values"


def show(valuer: Valuer, home: Facts, estimate: Estimate) -> None:
    form = current_form(valuer.market)
    inputs = (form.market.digest, home, estimate.valued_at)
    study = remembered("what if", inputs, lambda: what_if(valuer, form, home, estimate))
    if not form.fields:
        note("This market has no facts to change.")
        return
    changing, drawing = st.columns(2, gap="large")
    with changing:
        if changes := _changes(form, study):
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

    def store(name: str, value: Any) -> None:
        settings[_VALUES] = settings.get(_VALUES, {}) | {name: value}

    values = form.valid(settings.get(_VALUES, {}))
    changes = {name: values[name] for name in names if values.get(name) is not None}
    grid = field_grid()
    for name in names:
        value = changes.get(name, study.facts.get(name))
        fact_input(grid, form.fields[name], value, store, scope="what_if")
    return changes


def _outcome(study: WhatIf, changes: Facts, inputs: tuple[Any, ...]) -> None:
    currency = study.form.market.currency
    outcome = remembered("outcome", (inputs, changes), lambda: study.outcomes([changes])[0])
    lead(outcome.sentence(currency))
    row = st.container(horizontal=True)
    row.metric("Before", literal(money(outcome.before, currency)))
    row.metric("After", literal(money(outcome.after, currency)))
    if outcome.knock_ons:
        note(outcome.knock_on_sentence)


def _ideas(study: WhatIf, inputs: tuple[Any, ...]) -> None:
    currency = study.form.market.currency
    if not (ideas := remembered("ideas", inputs, study.ideas)):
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
    curve = remembered("curve", (inputs, name), lambda: study.curve(name))
    lead(curve.sentence(currency))
    chart(remembered("curve chart", (inputs, name), lambda: price_curve(curve, currency)))
