"""Correcting sales in place, and adding a column of one's own."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from core.data import editing
from core.data.columns import DATE_ROLES, YEAR_ROLES, Column
from core.data.corrections import OWN_KINDS
from core.data.options import ReadOptions
from core.data.record import Reading
from core.formats import counted
from pages.common import state
from pages.common.display import lead, literal, note
from pages.common.widgets import widget_key
from pages.sections.your_data.proposal import current_draft, propose

_SHOWN, _LISTED, _MOST_COLUMNS = 200, 30, 30
# Apart from any header, since those are trimmed.
_HOME, _NOTE, _STANDING = " Home", " Note", " Standing"


def show(reading: Reading) -> None:
    lead("Type over a value that is wrong. Your files stay as they are.")
    note("A correction outlasts later exports of the same sale, and can be taken back.")
    columns = editing.correctable(reading)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        search = st.text_input("Find a sale", key=widget_key("correct.search"), width=260)
        if len(columns) > _MOST_COLUMNS:
            more = st.multiselect(
                "Further columns",
                columns[_MOST_COLUMNS:],
                format_func=lambda column: column.label,
                key=widget_key("correct.more"),
                width=260,
            )
            columns = [*more, *columns[:_MOST_COLUMNS]]
        _own_columns(reading)
    sales, count = editing.sales_to_correct(reading, search.strip(), _SHOWN)
    _editor(reading, sales, columns, search)
    if count > len(sales):
        note(f"The first {len(sales):,} of {counted(count, 'row')}. Search to find another.")
    _made(reading)


def _change(label: str, change: Callable[[ReadOptions], ReadOptions]) -> None:
    with state.telling():
        propose(current_draft().changed(options=change(state.workspace().options)), label)


def _editor(reading: Reading, sales: pd.DataFrame, columns: list[Column], search: str) -> None:
    table = sales[[column.name for column in columns]].copy()
    table.insert(0, _HOME, reading.market.names(sales))
    table.insert(1, _NOTE, [editing.note_on(reading, sale) for sale in sales.index])
    table.insert(2, _STANDING, reading.standing(sales.index))
    # Each edit starts a new table, or Streamlit would lay old edits over other rows.
    turn = st.session_state.get("edits", 0)
    key = widget_key(f"correct.{reading.market.digest}.{search}.{turn}")

    def edited(options: ReadOptions) -> ReadOptions:
        for row, cells in st.session_state[key]["edited_rows"].items():
            values = {name: value for name, value in cells.items() if name != _NOTE}
            text = (cells[_NOTE] or "") if _NOTE in cells else None
            options = editing.with_edits(reading, options, int(sales.index[int(row)]), values, text)
        return options

    def store() -> None:
        st.session_state["edits"] = turn + 1
        rows = [int(row) for row in st.session_state[key]["edited_rows"]]
        which = table[_HOME].iloc[rows[0]] if len(rows) == 1 else counted(len(rows), "sale")
        _change(f"Corrected {which}", edited)

    config = {column.name: _input(reading, column) for column in columns} | {
        _HOME: st.column_config.TextColumn("Home", pinned=True, disabled=True),
        _NOTE: st.column_config.TextColumn("Your note", max_chars=editing.LONGEST_NOTE, width=110),
        _STANDING: st.column_config.TextColumn("Worth a look", disabled=True, width=150),
    }
    st.data_editor(
        table.reset_index(drop=True),
        key=key,
        on_change=store,
        column_config=config,
        hide_index=True,
        placeholder="",
    )


def _input(reading: Reading, column: Column) -> Any:
    config = st.column_config
    if column.role in DATE_ROLES:
        return config.DateColumn(column.title, format="D MMM YYYY")
    if column.is_numeric:
        style = "plain" if column.role in YEAR_ROLES else "localized"
        return config.NumberColumn(column.title, format=style)
    levels = reading.market.levels[column.name]
    is_open = column.name in reading.options.own_columns or len(levels) > _SHOWN
    if is_open and not column.levels:
        return config.TextColumn(column.title, max_chars=editing.LONGEST_NAME)
    return config.SelectboxColumn(column.title, options=levels)


def _own_columns(reading: Reading) -> None:
    with st.popover("Your own columns", icon=":material/add_column_right:"):
        name = st.text_input("Name", placeholder="Condition", key=widget_key("correct.name"))
        role = st.selectbox("It holds", OWN_KINDS, format_func=OWN_KINDS.__getitem__)
        if st.button("Add the column", type="primary"):
            _change(
                f"Added the column {name}",
                lambda o: editing.with_own_column(reading, o, name, role),
            )
            st.rerun()
        for own in reading.options.own_columns:
            st.button(
                f"Remove {literal(own)}",
                key=widget_key(f"correct.remove.{own}"),
                on_click=_change,
                args=[
                    f"Removed the column {own}",
                    lambda o, n=own: editing.without_own_column(o, n),
                ],
            )


def _made(reading: Reading) -> None:
    if not (lines := editing.described(reading)):
        return
    st.subheader("Your corrections", anchor=False)
    keys = list(lines)[::-1]
    if len(keys) > _LISTED:
        page = st.pagination(-(-len(keys) // _LISTED))
        keys = keys[(page - 1) * _LISTED : page * _LISTED]
    for key in keys:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(literal(lines[key]), width="stretch")
            st.button(
                "Take back",
                key=widget_key(f"correct.undo.{key}"),
                on_click=_change,
                args=["Took back a correction", lambda o, k=key: editing.without_correction(o, k)],
            )
