"""Averages, blends and stacks of the leaderboard's models."""

import streamlit as st

from core.charts.lab import correlation_grid
from core.errors import InputError
from core.formats import listed
from core.models.lab import Entry, Lab, findings
from core.models.lab_recipes import Ensemble, suggested_members
from core.models.lab_recipes.combiners import METHODS
from pages.common.caching import cached_for_visitor
from pages.common.display import chart, lacking, lead, literal, note
from pages.common.widgets import kept
from pages.sections.model_lab.runs import add


def show(lab: Lab) -> None:
    board = lab.leaderboard
    entries = {entry.name: entry for entry in board if entry.recipe.can_join}
    if len(entries) < 2:
        lacking("An ensemble needs two models on the leaderboard.")
        return
    recipes = suggested_members([entry.recipe for entry in board])
    suggested = [name for name, entry in entries.items() if entry.recipe in recipes]
    names = kept(
        st.multiselect,
        "Models to combine",
        "lab.members",
        [],
        options=list(entries),
        placeholder="The best of each family",
        help="A stack can join an average or a blend. The valuer is already a blend.",
    )
    if not names:
        note(f"Unless you choose others, these are combined: {listed(suggested)}.")
    members = [entries[name] for name in names or suggested]
    _build(lab, members, board)
    if len(members) > 1:
        _correlations(lab, members)


def _build(lab: Lab, members: list[Entry], board: list[Entry]) -> None:
    method = kept(
        st.radio,
        "How to combine them",
        "lab.method",
        "linear",
        options=list(METHODS),
        format_func=lambda key: METHODS[key].label,
        horizontal=True,
        help="A blend is a weighted average. In a stack, a further model learns how to combine "
        "the members from their estimates of sales that they never saw.",
    )
    weights = _weights(members) if method == "by_hand" else ()
    try:
        recipe = Ensemble(method, tuple(member.recipe for member in members), weights)
    except InputError as error:
        lacking(str(error))
        return
    if built := next((entry for entry in board if entry.recipe == recipe), None):
        lead(findings.ensemble_finding(built, board))
    else:
        st.button("Build and score", type="primary", on_click=add, args=(lab, [recipe]))


def _weights(members: list[Entry]) -> tuple[float, ...]:
    note("Weights count in proportion; they need not add up to 100.")
    limits = {"min_value": 0, "max_value": 100, "step": 5, "width": 170}
    with st.container(horizontal=True):
        return tuple(
            kept(st.number_input, literal(member.name), f"lab.weight.{member.name}", 20, **limits)
            for member in members
        )


def _correlations(lab: Lab, members: list[Entry]) -> None:
    st.subheader("Do they miss on the same homes?", anchor=False)
    key, prices = findings.identity(members), lab.validator.market.prices
    correlations = cached_for_visitor(
        "lab.errors", key, lambda: findings.error_correlations(members, prices)
    )
    note(findings.correlation_finding(correlations))
    chart(cached_for_visitor("lab.grid", key, lambda: correlation_grid(correlations)))
