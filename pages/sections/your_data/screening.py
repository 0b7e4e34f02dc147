"""The rows that each screening rule catches, and a switch to let them back in."""

from functools import partial

import pandas as pd
import streamlit as st

from core.data.options import Rule
from core.data.record import Reading, Screened
from core.formats import counted
from core.workspace.sales import Draft
from pages.common.display import lead, literal, note
from pages.common.state import workspace
from pages.sections.your_data.preview import SHOWN_ROWS, rows
from pages.sections.your_data.proposal import setting

_WHY = "Why it stands out"


def show(reading: Reading) -> None:
    left_out = sum(reading.excluded.values())
    if left_out:
        lead(f"Screening leaves out {left_out:,} of {counted(reading.rows_read, 'row')}.")
        note("Switch a rule off to let its rows back in.")
    else:
        lead("Screening leaves no row out.")
    for caught in reading.screened:
        _rule(reading, caught)
    _strays(reading)
    _idle_rules(reading)
    _flagged(reading)


def _rule(reading: Reading, caught: Screened) -> None:
    rule = caught.rule
    label = f"**{literal(rule)}** · {counted(len(caught.ids), 'row')}"
    with st.container(border=True, gap="xsmall"):
        if rule.can_be_off:
            setting(st.toggle, label, f"rule.{rule.name}", caught.on, partial(_with_rule, rule))
        else:
            st.markdown(f"{label} · always left out")
        if rule is Rule.UNSOLD and caught.on:
            note("Those still for sale are kept aside, as a home's competition.")
        drawer = st.expander("Show the rows", key=rule.name, type="compact", on_change="rerun")
        if drawer.open:
            with drawer:
                rows(reading.cells.loc[caught.ids[:SHOWN_ROWS]], len(caught.ids))


def _with_rule(rule: Rule, draft: Draft, on: bool) -> Draft:
    off = draft.workspace.options.rules_off
    return draft.with_options(rules_off=off - {rule} if on else off | {rule})


def _strays(reading: Reading) -> None:
    if (is_off := workspace().options.keep_strays) or len(reading.strays):
        count = "" if is_off else f" · {counted(len(reading.strays), 'sale')}, listed below"
        with st.container(border=True):
            setting(
                st.toggle,
                f"**Take a date, size or location far from all others as unknown**{count}",
                "strays",
                not is_off,
                lambda draft, on: draft.with_options(keep_strays=not on),
            )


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
    st.subheader("Odd, but kept", anchor=False)
    note(f"{counted(len(reading.flagged), 'sale')} may be worth a second look.")
    reasons = reading.flagged.head(SHOWN_ROWS)
    cells = reading.cells.loc[reasons.index].drop(columns=_WHY, errors="ignore")
    table = pd.concat([reasons.rename(_WHY), cells], axis=1)
    rows(table, len(reading.flagged))
