"""One input for one fact about a home."""

import math
from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.analysis.form import Field
from core.data.columns import COORDINATE_ROLES, YEAR_ROLES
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
    on_set: Callable[[str, Any], None],
    *,
    scope: str = "fact",
    assumed: bool = False,
    blank: str = "Unknown",
) -> None:
    """Shows `value`, and calls `on_set` with the column's name and what the user changes it to."""
    column = field.column
    key = widget_key(f"{scope}.{column.name}")
    st.session_state[key] = _shown(field, value, assumed)
    if column.tells_absence and column.role in YEAR_ROLES:
        blank = "Never"

    def changed() -> None:
        chosen = st.session_state[key]
        on_set(column.name, float(_DIGITS % chosen) if isinstance(chosen, float) else chosen)

    common: dict[str, Any] = {
        "label": literal(column.title) + (" *assumed*" if assumed else ""),
        "key": key,
        "help": field.hint,
        "placeholder": value if assumed and field.options else blank,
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


def _shown(field: Field, value: Any, assumed: bool) -> Any:
    """A widget reports only a change, and entering the very value that was assumed must be one."""
    if field.options or value is None:
        return None if assumed else value
    return math.nextafter(value, 0) if assumed else float(value)
