"""The leaderboard, more models for it, and the locked fifth."""

import streamlit as st
from streamlit.column_config import NumberColumn, TextColumn

from core.charts.lab import standings
from core.formats import counted
from core.models.lab import Entry, Lab, findings
from pages.common.caching import cached_for_visitor
from pages.common.display import chart, lacking, note
from pages.common.views import controls
from pages.common.widgets import kept
from pages.sections.model_lab.runs import add

COLUMNS = {
    "Model": TextColumn(pinned=True, width=160),
    "Median error": NumberColumn(format="%.1f%%", help="Half of the estimates are closer."),
    "Log RMSE": NumberColumn(
        format="%.4f", help="Close to a typical error as a share; large misses count more."
    ),
    "Spread": NumberColumn(format="±%.4f", help="Standard deviation of log RMSE over the folds."),
    "Locked": TextColumn(alignment="right", help="Log RMSE on the locked fifth."),
    "Gap": TextColumn(alignment="right", help="Locked minus cross-validated. Above 0 is worse."),
    "RMSE": TextColumn(alignment="right", help="Root mean squared error, in money."),
    "Seconds": NumberColumn(format="%.2f", help="The time that all of its fits took."),
}


def show(lab: Lab) -> None:
    board = lab.leaderboard
    if board:
        chart(
            cached_for_visitor("lab.standings", findings.identity(board), lambda: standings(board))
        )
        note(findings.board_note(board))
        table = findings.leaderboard_table(board, lab.notes.locked, lab.market.currency)
        st.dataframe(table, column_config=COLUMNS, hide_index=True, height="content")
    _missing_models(lab)
    if board:
        _locked_fifth(lab, board)


def _missing_models(lab: Lab) -> None:
    if lab.queue.status():
        return
    entered = {entry.recipe for entry in lab.notes.entries}
    if missing := [recipe for recipe in lab.defaults() if recipe not in entered]:
        label = f"Score {counted(len(missing), 'more model')}"
        st.button(label, on_click=add, args=(lab, missing))
    if slow := [recipe for recipe in lab.too_slow() if recipe not in entered]:
        lacking(findings.too_slow_note(slow, len(lab.validator.market)))
        st.button("Run on a sample", on_click=add, args=(lab, slow))


def _locked_fifth(lab: Lab, board: list[Entry]) -> None:
    st.subheader("The locked fifth", anchor=False)
    note(findings.locked_note(board, lab.notes.locked, len(lab.locked)))
    entries = {entry.name: entry for entry in board}
    with controls():
        offer = {"options": list(entries), "placeholder": f"The best: {board[0].name}"}
        names = kept(st.multiselect, "Models to test", "lab.unlock", [], **offer)
        chosen = [entries[name] for name in names] or board[:1]
        st.button("Test on the locked fifth", on_click=lab.unlock, args=(chosen,))
