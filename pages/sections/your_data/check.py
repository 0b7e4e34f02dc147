"""The short check after an upload: the key columns and the doubts, with a box to change each."""

from functools import partial

import pandas as pd
import streamlit as st

from core.data.columns import KEY_ROLES, LOCATION_ROLES, Column, Role
from core.data.doubts import Doubt, sample_values
from core.data.record import Reading
from core.formats import first_few, listed
from core.workspace import checks
from core.workspace.sales import Draft
from pages.common.display import lead, literal, note
from pages.common.state import workspace
from pages.sections.your_data.proposal import current_draft, propose, setting

_NONE = "None"


def show_if_needed(reading: Reading) -> None:
    space = workspace()
    if not checks.needs_check(space, reading):
        return
    with st.container(border=True):
        doubts = [d for d in reading.doubts if d.text in checks.open_doubts(space, reading)]
        with st.container(horizontal=True, vertical_alignment="center"):
            with st.container():
                lead("Are these the right columns?")
            st.button(
                "Yes, go on",
                type="primary",
                icon=":material/check:",
                on_click=lambda: checks.confirm(workspace(), reading),
            )
        _changes(reading)
        for doubt in doubts:
            _doubt(reading, doubt)
        key_columns(reading, [role for role in KEY_ROLES if role not in {d.role for d in doubts}])
        if others := [f"“{c.name}”" for c in reading.market.features if not c.is_recognised]:
            note(
                f"Not recognised, but used by the model: {first_few(others, 6)}. Confirm them or "
                "set them aside under Columns."
            )


def key_columns(reading: Reading, roles: list[Role]) -> None:
    grid = st.grid(3, min_column_width=200)
    for role in roles:
        with grid.container(gap="xxsmall"):
            _role_box(reading, role)


def _changes(reading: Reading) -> None:
    if changes := checks.changes_in_reading(workspace(), reading):
        st.warning("This release reads your files differently. Saved valuations are unchanged.")
        table = pd.DataFrame(changes, columns=[" ", "Before", "Now"]).map(literal)
        st.table(table, border="horizontal", hide_index=True)
    elif checks.is_unrecorded(workspace()):
        aside = [f"“{c.name}”" for c in reading.set_aside if c.is_numeric or c.is_categorical]
        left = [f"{rule.lower()} ({count:,})" for rule, count in reading.excluded.items()]
        text = "An earlier release saved this market, and may have read it differently. Your files "
        text += "and saved valuations are unchanged."
        text += f" Now set aside: {first_few(aside, 8)}." * bool(aside)
        st.warning(literal(text + f" Now left out: {first_few(left, 8)}." * bool(left)))


def _doubt(reading: Reading, doubt: Doubt) -> None:
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        st.markdown(f":orange[:material/help:] {literal(doubt.text)}", width="stretch")
        with st.container(width=280, gap="xxsmall"):
            if doubt.role is not None:
                _role_box(reading, doubt.role)
            elif doubt.column is not None:
                _stranger(reading, reading.market.column(doubt.column))


def _role_box(reading: Reading, role: Role) -> None:
    column = reading.market.find(role)
    headers = [each.name for each in reading.market.columns if not each.origin.member]
    setting(
        st.selectbox,
        "Sale price" if role is Role.PRICE else role.capitalize(),
        f"check.{role}",
        column.name if column else "",
        partial(_with_role, role),
        options=[*([] if role is Role.PRICE else [""]), *headers],
        format_func=lambda header: header or _NONE,
    )
    others = [c.label for c in reading.market.features if c.role in LOCATION_ROLES]
    is_placed = role is Role.NEIGHBOURHOOD and others
    unused = f"Homes are placed by {listed(others)}" if is_placed else "Not used"
    note(sample_values(reading.market, column) if column else unused)


def _with_role(role: Role, draft: Draft, header: str) -> Draft:
    return draft.changed(options=draft.workspace.options.with_role(header or None, role))


def _stranger(reading: Reading, column: Column) -> None:
    def choose(aside: bool) -> None:
        draft = current_draft().with_choice("set_aside", column.name, aside)
        propose(draft, f"{'Set aside' if aside else 'Confirmed'} “{column.name}”")

    with st.container(horizontal=True):
        st.button(
            "It is a fact",
            key=f"fact.{column.name}",
            on_click=choose,
            args=[False],
            help="It describes the home, and is known before the home is listed.",
        )
        st.button("Set it aside", key=f"aside.{column.name}", on_click=choose, args=[True])
    note(sample_values(reading.market, column))
