"""This browser's saved workspaces: rename and download the open one, open or delete any."""

import re

import streamlit as st

from core.formats import day, listed
from core.workspace.archive import SUFFIX, pack
from core.workspace.history import MOST_STEPS, latest_first
from core.workspace.sales import damaged_files
from core.workspace.store import DAYS_IN_BIN, Saved
from pages.common import state
from pages.common.display import download, lead, literal, note
from pages.common.failures import warn
from pages.common.notices import step_text, undo_button
from pages.common.sidebar import market_titles, open_market
from pages.common.widgets import widget_key


def show() -> None:
    lead("Your work saves itself, and this browser finds it again after a reload or a restart.")
    _open_workspace()
    if saved := state.own_store().workspaces():
        st.subheader("Saved for this browser", anchor=False)
        note("No other browser can see these. Download any that you need elsewhere.")
        titles = market_titles()
        for entry in saved:
            _entry(entry, titles.get(entry.id) or entry.title)
    _bin()
    _recent_changes()


def _open_workspace() -> None:
    tab, key = state.current_tab(), widget_key("name")
    space = tab.workspace

    def rename() -> None:
        space.name = st.session_state[key].strip() or space.name

    with st.container(horizontal=True, vertical_alignment="bottom"):
        if space.sample is None:
            st.session_state[key] = space.title
            st.text_input("Name of this market", key=key, on_change=rename, max_chars=80, width=360)
        if damaged := [file.name for file in damaged_files(space, tab.saved.table).values()]:
            warn(f"Damaged on the disk: {listed(damaged)}. Upload the same again to repair it.")
            return
        download(
            "Download this workspace",
            re.sub(r"\W+", "-", space.title).strip("-") + SUFFIX,
            lambda: pack(space, tab.saved.table),
            help="One file with the sales, your settings and your saved valuations. It opens in "
            "Homeworth on any computer. It holds every column of your files, names included.",
        )


def _entry(saved: Saved, title: str) -> None:
    is_open = saved.id == state.workspace().id
    when = "open now" if is_open else f"last used {day(saved.last_used)}"
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{literal(title)}** · {when}", width="stretch")
        if not is_open:
            st.button("Open", key=f"open.{saved.id}", on_click=open_market, args=(saved.id,))
        st.button(
            "Delete",
            key=f"delete.{saved.id}",
            icon=":material/delete:",
            on_click=_delete,
            args=[saved],
        )


def _delete(saved: Saved) -> None:
    with state.telling():
        saved.delete()
        if saved.id == state.workspace().id:
            state.open_default()


def _bin() -> None:
    if not (binned := state.own_store().binned()):
        return
    st.subheader("Deleted", anchor=False)
    note(f"These stay on the disk for {DAYS_IN_BIN} days, unless you erase them sooner.")
    for saved in binned:
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{literal(saved.title)}** · {day(saved.last_used)}", width="stretch")
            st.button("Restore", key=f"restore.{saved.id}", on_click=_restore, args=[saved])
            if st.button("Erase", key=f"erase.{saved.id}", icon=":material/delete_forever:"):
                _confirm(saved)


def _restore(binned: Saved) -> None:
    with state.telling():
        state.switch_to(state.own_store().restore(binned))


@st.dialog("Erase?")
def _confirm(binned: Saved) -> None:
    st.markdown(literal(f"“{binned.title}” and its saved valuations will be gone for good."))
    with st.container(horizontal=True):
        kept_it = st.button("Keep it")
        erase = state.own_store().erase
        if st.button("Erase for good", type="primary", on_click=erase, args=[binned]) or kept_it:
            st.rerun()


def _recent_changes() -> None:
    if not (steps := latest_first(state.workspace())):
        return
    st.subheader("Recent changes", anchor=False)
    note(f"The last {MOST_STEPS} changes that replaced or removed work here can be undone.")
    for key, step in steps:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(
                f"{step_text(step)} :gray[· {literal(step.at[:16].replace('T', ' '))}]",
                width="stretch",
            )
            undo_button(key, step, "history")
