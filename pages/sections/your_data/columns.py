"""What each column is taken to mean, which are set aside, and the means to change both."""

from typing import Any

import streamlit as st

from core.data.columns import KEY_ROLES, NON_FACT_ROLES, Column, Role
from core.data.market import Market
from core.data.record import Reading
from core.data.text.units import SQUARE_FEET, SQUARE_METRES
from core.data.text.values import AREA_ROLES
from core.formats import counted
from core.workspace.checks import needs_check
from core.workspace.sales import Draft
from pages.common.display import lead, literal, note
from pages.common.state import workspace
from pages.common.views import section
from pages.common.widgets import kept, widget_key
from pages.sections.your_data.check import key_columns
from pages.sections.your_data.files import unit_name
from pages.sections.your_data.proposal import current_draft, propose, setting

_MOST_GRADES = 40
_WIDTHS = {
    name: st.column_config.Column(width=width)
    for name, width in (("Prices homes", 110), ("Part of", 90), ("Note", 380))
}
_AREA_UNITS = ("", SQUARE_FEET, SQUARE_METRES, "acres", "ha")


def show(reading: Reading) -> None:
    market = reading.market
    lead(
        f"Homes are priced on {len(market.features):,} of {counted(len(market.columns), 'column')}."
    )
    if workspace().sample is None and not needs_check(workspace(), reading):
        fold = section("Key columns", "key")
        if fold.open:
            with fold:
                key_columns(reading, list(KEY_ROLES))
    rows = [_described(column) for column in market.columns]
    st.dataframe(rows, hide_index=True, height=320, column_config=_WIDTHS)
    with st.container(border=True).grid(3, min_column_width=220, vertical_alignment="bottom"):
        _editor(market)
    _set_aside(market)


def _described(column: Column) -> dict[str, str]:
    return {
        "Column": column.name,
        "Read as": column.kind + (f" ({column.unit})" if column.unit else ""),
        "Prices homes": ("Yes" if column.is_recognised else "Unconfirmed")
        if column.is_feature
        else "No",
        "Part of": (column.part_of or "").capitalize(),
        "Note": column.set_aside or column.note or " < ".join(column.levels),
    }


def _editor(market: Market) -> None:
    names = [column.name for column in market.columns]
    first = (market.features or market.columns)[0].name
    column = market.column(
        kept(st.selectbox, "Change a column", "data.column", first, options=names)
    )
    _control(
        st.selectbox,
        "Read as",
        "roles",
        column,
        column.role,
        options=list(Role),
        format_func=str.capitalize,
        disabled=column.role is Role.PRICE,
        help="To take the price from another column, read that one as the price.",
    )
    _control(st.text_input, "Shown as", "labels", column, column.label, max_chars=60)
    if column.role in NON_FACT_ROLES:
        return
    things = {other.part_of for other in market.columns if other.part_of}
    _control(
        st.selectbox,
        "Part of",
        "part_of",
        column,
        column.part_of,
        options=sorted(things),
        index=None,
        accept_new_options=True,
        placeholder="Nothing",
        help="A thing that a home may lack, such as a garage. For a home without it, a blank "
        'here means "none" and not "unknown". Type to add a thing.',
    )
    if column.role in AREA_ROLES:
        units = list(dict.fromkeys([*_AREA_UNITS, column.unit]))
        _control(
            st.selectbox, "Unit", "units", column, column.unit, options=units, format_func=unit_name
        )
    if 1 < len(column.levels) <= _MOST_GRADES:
        _grade_order(column)
    _use_switch("Use it to price homes", column, "editor")
    if column.is_feature and not column.is_recognised:
        st.button(
            "Confirm it as a fact",
            on_click=lambda: propose(current_draft().with_choice("set_aside", column.name, False)),
            help="It then comes onto the main form, the grid and reports, if it matters enough.",
        )


def _grade_order(column: Column) -> None:
    key = widget_key(f"data.order.{column.name}.{column.levels}")

    def reorder() -> None:
        propose(current_draft().with_choice("grades", column.name, tuple(st.session_state[key])))

    order = st.multiselect(
        "From worst to best",
        column.levels,
        default=column.levels,
        key=key,
        help="To change the order, clear the box and pick the grades from worst to best.",
    )
    if tuple(order) != column.levels:
        st.button("Use this order", disabled=len(order) < len(column.levels), on_click=reorder)


def _set_aside(market: Market) -> None:
    overruled = workspace().options.set_aside
    columns = [column for column in market.columns if column.set_aside or column.name in overruled]
    columns = [column for column in columns if column.role is not Role.PRICE]
    if not columns:
        return
    st.subheader("Set aside", anchor=False)
    note("These do not price a home. Switch one on only if it is known before a home is listed.")
    for column in columns:
        reason = column.set_aside or "You have switched it on or confirmed it."
        _use_switch(f"**{literal(column.name)}** · {literal(reason)}", column, "list")


def _use_switch(label: str, column: Column, place: str) -> None:
    def change(draft: Draft, used: bool) -> Draft:
        return draft.with_choice("set_aside", column.name, not used)

    setting(st.toggle, label, f"use.{place}.{column.name}", column.is_feature, change)


def _control(widget: Any, label: str, option: str, column: Column, value: Any, **more: Any) -> None:
    def change(draft: Draft, chosen: Any) -> Draft:
        return draft.with_choice(option, column.name, chosen)

    setting(widget, label, f"{option}.{column.name}", value, change, **more)
