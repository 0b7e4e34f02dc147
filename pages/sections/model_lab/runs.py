"""The visitor's lab, and following work that goes on in the background."""

import json
from collections.abc import Sequence
from copy import copy
from dataclasses import replace

import streamlit as st

from core.data.market import Market, digest_of
from core.models.lab import Entry, Lab, Notebook
from core.models.lab_recipes import Recipe, Single, recipe_from, recipe_json
from core.workspace.contents import Workspace
from core.workspace.tab import Tab
from pages.common.display import lacking, literal
from pages.common.state import current_tab, telling, undoable, workspace


def current_lab(market: Market) -> Lab:
    """The workspace keeps the leaderboard's recipes. Their scores are worked out again at need."""
    space = workspace()
    lab, added = _lab(space.id, market.digest, market), []
    for stored in filter(None, space.recipes.values()):
        with telling():
            added.append(recipe_from(stored))
    known = [*lab.defaults(), *(entry.recipe for entry in lab.notes.entries)]
    lab.follow(added, [recipe for recipe in known if space.recipes.get(_key(recipe), {}) is None])
    return lab


@st.cache_resource(max_entries=6, show_spinner=False, on_release=lambda lab: lab.queue.cancel())
def _lab(workspace_id: str, digest: str, _market: Market) -> Lab:
    return Lab(_market)


def add(lab: Lab, recipes: Sequence[Recipe]) -> None:
    _keep(workspace(), recipes)
    lab.add(recipes)


def remove(entry: Entry) -> None:
    with undoable(f"Removed {entry.name} from the leaderboard"):
        workspace().recipes[_key(entry.recipe)] = None


def tune(lab: Lab, recipe: Single, search: str, seconds: float) -> None:
    saved, blank = current_tab().saved, replace(workspace())
    with telling():
        current_tab().save({})

    def keep(best: Recipe) -> None:
        """By then the visitor may have gone, so this is saved as another tab would save it."""
        if saved.state() is not None:
            tab = Tab(saved, blank)
            _keep(tab.workspace, [best])
            tab.save()

    lab.tune(recipe, search, seconds, keep)


def _keep(space: Workspace, recipes: Sequence[Recipe]) -> None:
    space.recipes |= {_key(recipe): recipe_json(recipe) for recipe in recipes}


def _key(recipe: Recipe) -> str:
    return digest_of(json.dumps(recipe_json(recipe), sort_keys=True))


def follow_runs(lab: Lab) -> None:
    """Progress and Cancel while there is work. The page is redrawn as each result lands."""
    with st.container():
        if lab.queue.status():
            _progress(lab, copy(lab.notes))
        for problem in lab.problems:
            lacking(problem)


@st.fragment(run_every=1)
def _progress(lab: Lab, shown: Notebook) -> None:
    status = lab.queue.status()
    if status is None or lab.notes != shown:
        st.rerun()
    share, step = status
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(share, text=literal(f"{step}… You can leave this page and come back."))
        st.button("Cancel", on_click=lab.queue.cancel)
