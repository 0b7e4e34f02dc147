"""One input for one fact about a home."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.data.columns import COORDINATE_ROLES, YEAR_ROLES
from core.data.market import Facts
from core.formats import listed
from core.pricing.form.changes import differences
from core.pricing.form.fields import Field, Form
from pages.common.display import literal
from pages.common.widgets import widget_key

_DIGITS = "%.10g"


def field_grid() -> DeltaGenerator:
    """Two fields to a row on a phone, up to four on a wide screen."""
    return st.grid(4, min_column_width=165, vertical_alignment="bottom")


def fact_input(
    place: DeltaGenerator,
    field: Field,
    value: Any,
    on_set: Callable[[dict[str, Any]], None],
    *,
    scope: str = "fact",
    blank: str = "Unknown",
) -> None:
    """Shows `value`, and calls `on_set` with the change that the user makes to it."""
    column = field.column
    key = widget_key(f"{scope}.{column.name}")
    st.session_state[key] = value if field.options or value is None else float(value)
    if column.tells_absence and column.role in YEAR_ROLES:
        blank = "Never"

    def changed() -> None:
        chosen = st.session_state[key]
        on_set({column.name: float(_DIGITS % chosen) if isinstance(chosen, float) else chosen})

    common: dict[str, Any] = {
        "label": literal(column.title),
        "key": key,
        "help": field.hint,
        "placeholder": blank,
        "on_change": changed,
    }
    if field.options:
        unlisted = () if value is None or value in field.options else (value,)
        place.selectbox(options=field.options + unlisted, index=None, **common)
        return
    place.number_input(
        min_value=min(field.low, field.low if value is None else st.session_state[key]),
        max_value=max(field.high, st.session_state[key] or field.high),
        value=None,
        step=field.step,
        format="%.5f" if column.role in COORDINATE_ROLES else _DIGITS,
        **common,
    )


def offer_to_follow(
    form: Form, home: Facts, proposed: Facts, follow: Callable[[Facts], None], key: str
) -> DeltaGenerator:
    """Names the given facts that a change has left out of step. Gives the row of buttons."""
    texts = differences(form, home, proposed, proposed)
    box = st.container(border=True)
    box.markdown(
        literal(f"Facts that you gave stay as they are. To fit this change: {listed(texts)}.")
    )
    row = box.container(horizontal=True)
    row.button("Change these too", key=widget_key(key), on_click=follow, args=[proposed])
    return row
