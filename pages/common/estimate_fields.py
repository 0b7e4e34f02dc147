"""One input for one fact about a home."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.analysis.form import Field
from core.data.columns import COORDINATE_ROLES
from pages.common.display import literal
from pages.common.widgets import widget_key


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
    st.session_state[key] = value if value is None or field.options else float(value)
    common: dict[str, Any] = {
        "label": literal(column.title) + (" :gray[*assumed*]" if assumed else ""),
        "key": key,
        "help": field.hint,
        "placeholder": blank,
        "on_change": lambda: on_set(column.name, st.session_state[key]),
    }
    if field.options:
        unlisted = () if value is None or value in field.options else (value,)
        place.selectbox(options=field.options + unlisted, index=None, **common)
        return
    place.number_input(
        min_value=min(field.low, field.low if value is None else float(value)),
        max_value=max(field.high, field.high if value is None else float(value)),
        value=None,
        step=field.step,
        format="%.5f" if column.role in COORDINATE_ROLES else "%g",
        **common,
    )
