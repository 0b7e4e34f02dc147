"""Preparation choices with their measured effects, and feature selection."""

from itertools import groupby

import streamlit as st

from core.charts import lab as charts
from core.formats import counted, listed
from core.models.lab import Lab, findings
from core.models.lab_recipes import LABELS, Single
from core.models.lab_recipes.algorithms import ALGORITHMS
from core.models.lab_recipes.preparation import Choice, Preparation, choices_for
from pages.common.caching import cached_for_visitor
from pages.common.display import chart, lead, note
from pages.common.state import workspace
from pages.common.widgets import kept
from pages.sections.model_lab.runs import add


def chosen_preparation(lab: Lab) -> Preparation:
    """The choices on this tab, whether or not it is open."""
    settings = workspace().settings
    choices = {each.name: settings.get(f"lab.{each.name}") for each in choices_for(lab.market)}
    return Preparation(**{name: value for name, value in choices.items() if value is not None})


def model_picker(label: str, name: str, default: str, keys: list[str]) -> str:
    return kept(st.selectbox, label, name, default, options=keys, format_func=LABELS.get)


def show(lab: Lab) -> None:
    results, choosing = st.columns([3, 2], gap="large")
    with choosing:
        key = model_picker("Model to try them on", "lab.subject", "ridge", list(ALGORITHMS))
        for group, choices in groupby(choices_for(lab.market), lambda choice: choice.group):
            with st.expander(group):
                for choice in choices:
                    _control(choice)
        recipe = lab.single(key, chosen_preparation(lab))
        _actions(lab, recipe)
    with results:
        _effects(lab, recipe)
    _selection(lab, recipe)


def _control(choice: Choice) -> None:
    field = choice.label, f"lab.{choice.name}", choice.default
    if choice.options.get(True) == "Yes":
        kept(st.toggle, *field, help=choice.help)
    else:
        options, names = list(choice.options), choice.options.get
        kept(st.selectbox, *field, help=choice.help, options=options, format_func=names)


def _actions(lab: Lab, recipe: Single) -> None:
    changes = recipe.details()
    note(f"Changed: {'; '.join(changes)}." if changes else "These are the default choices.")
    every = [lab.single(key, recipe.preparation) for key in ALGORITHMS]
    with st.container(horizontal=True):
        st.button("Add to the leaderboard", type="primary", on_click=add, args=(lab, [recipe]))
        st.button("Add every model", on_click=add, args=(lab, every))
    if entry := next((each for each in lab.notes.entries if each.recipe == recipe), None):
        note(f"On the leaderboard as {entry.name}, with a log RMSE of {entry.score.rmsle:.4f}.")


def _effects(lab: Lab, recipe: Single) -> None:
    if lab.notes.effects is None:
        lab.measure_effects(recipe)
        st.rerun()
    measured, effects = lab.notes.effects
    if effects:
        lead(findings.effects_finding(measured, effects))
        chart(cached_for_visitor("lab.effects", effects, lambda: charts.effect_bars(effects)))
        note("Each bar is one switch, with all else as it was. Left is better; grey may be chance.")
    else:
        note("The effect of each choice will appear here as it is measured.")
    if not lab.queue.status():
        st.button("Measure from the current choices", on_click=lab.measure_effects, args=(recipe,))


def _selection(lab: Lab, recipe: Single) -> None:
    st.subheader("How many facts are enough?", anchor=False)
    st.button(
        "Eliminate facts step by step",
        on_click=lab.measure_curve,
        args=(recipe,),
        help="Recursive feature elimination: the least important facts go, and the rest are "
        "ranked afresh. Each fold chooses for itself.",
    )
    if lab.notes.curve is None:
        return
    measured, curve = lab.notes.curve
    lead(findings.curve_finding(measured, curve))
    chart(cached_for_visitor("lab.curve", curve, lambda: charts.error_curve(curve)))
    steps, enough = {step.count: step for step in curve}, findings.enough_facts(curve).count
    count = kept(st.selectbox, "Facts to keep", "lab.facts", enough, options=list(steps), width=200)
    note(f"Kept most often: {listed(steps[count].facts)}.")
    narrowed = lab.single(measured.key, measured.preparation.changed(best_facts=count))
    label = f"Add {measured.label} on {counted(count, 'fact')} to the leaderboard"
    st.button(label, on_click=add, args=(lab, [narrowed]))
