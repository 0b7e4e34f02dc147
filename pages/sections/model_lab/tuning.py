"""Searching a model's settings within a time budget."""

import streamlit as st

from core.charts.lab import tuning_history
from core.models.lab import Lab
from core.models.lab.findings import tuning_finding, tuning_note
from core.models.lab.tuning import SEARCHES
from core.models.lab_recipes.algorithms import ALGORITHMS
from pages.common.caching import cached_for_visitor
from pages.common.display import chart, lead, note
from pages.common.views import controls
from pages.common.widgets import kept
from pages.sections.model_lab.preparation import chosen_preparation, model_picker
from pages.sections.model_lab.runs import tune


def show(lab: Lab) -> None:
    with controls():
        tunable = [key for key, algorithm in ALGORITHMS.items() if algorithm.settings]
        key = model_picker("Model to tune", "lab.tuned", "lightgbm", tunable)
        search = kept(
            st.selectbox,
            "Search",
            "lab.search",
            "bayesian",
            options=list(SEARCHES),
            format_func=SEARCHES.get,
            help="A grid tries evenly spread settings. A Bayesian search (Optuna) looks harder "
            "where it has done well.",
        )
        limits = {"min_value": 1, "max_value": 3600, "step": 10}
        seconds = kept(st.number_input, "Time budget (seconds)", "lab.budget", 30, **limits)
        recipe = lab.single(key, chosen_preparation(lab))
        st.button("Tune", type="primary", on_click=tune, args=(lab, recipe, search, seconds))
    searched = "; ".join(setting.label for setting in ALGORITHMS[key].settings)
    note(f"Searches: {searched}. It uses your choices under Preparation.")
    if attempts := lab.notes.attempts:
        lead(tuning_finding(attempts))
        chart(cached_for_visitor("lab.tuning", attempts, lambda: tuning_history(attempts)))
        note(tuning_note(attempts))
