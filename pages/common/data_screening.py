"""The rows that each screening rule catches, and a switch to let them back in."""

from functools import partial

import streamlit as st

from core.data.options import Rule
from core.data.record import Reading
from core.data.workspace_sales import Draft
from core.formats import counted
from pages.common.data_preview import SHOWN_ROWS, rows
from pages.common.data_proposal import setting
from pages.common.display import lead, literal, note
from pages.common.state import workspace


def show(reading: Reading) -> None:
    left_out = sum(reading.excluded.values())
    if left_out:
        lead(f"Screening leaves out {left_out:,} of {counted(reading.rows_read, 'row')}.")
        note("Switch a rule off to let its rows back in.")
    else:
        lead("Screening leaves no row out.")
    for caught in reading.screened:
        with st.container(border=True):
            setting(
                st.toggle,
                literal(f"{caught.rule}: {counted(len(caught.ids), 'row')}"),
                f"rule.{caught.rule.name}",
                caught.on,
                partial(_with_rule, caught.rule),
                disabled=not caught.rule.can_be_off,
            )
            if caught.rule is Rule.UNSOLD and caught.on:
                note("Those still for sale are kept aside, as a home's competition.")
            drawer = st.expander("Show the rows", key=f"rows.{caught.rule.name}", on_change="rerun")
            if drawer.open:
                with drawer:
                    rows(reading.cells.loc[caught.ids[:SHOWN_ROWS]], len(caught.ids))
    _idle_rules(reading)
    _flagged(reading)


def _with_rule(rule: Rule, draft: Draft, on: bool) -> Draft:
    off = draft.workspace.options.rules_off
    return draft.with_options(rules_off=off - {rule} if on else off | {rule})


def _idle_rules(reading: Reading) -> None:
    busy = {caught.rule for caught in reading.screened}
    if idle := [rule[0].lower() + rule[1:] for rule in Rule if rule not in busy]:
        note(f"Also checked, with nothing found: {'; '.join(idle)}.")
    space = workspace()
    if by_hand := len(space.held_out | space.invalid):
        note(f"You have also excluded {counted(by_hand, 'sale')} by hand, under Price drivers.")


def _flagged(reading: Reading) -> None:
    if reading.flagged.empty:
        return
    st.subheader("Odd, but kept")
    note(f"{counted(len(reading.flagged), 'sale')} may be worth a second look.")
    reasons = reading.flagged.head(SHOWN_ROWS)
    table = reading.cells.loc[reasons.index]
    rows(
        reasons.rename("Why it stands out").to_frame().join(table, rsuffix=" "),
        len(reading.flagged),
    )
