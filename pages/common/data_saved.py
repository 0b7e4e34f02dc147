"""This browser's saved workspaces: rename and download the open one, open or delete any."""

import re

import streamlit as st

from core.data.store import Saved
from core.data.workspace_file import SUFFIX, pack
from core.formats import day
from pages.common import state
from pages.common.display import download, lead, literal, note
from pages.common.sidebar import market_titles, open_market
from pages.common.views import delete_button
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


def _open_workspace() -> None:
    tab, key = state.current_tab(), widget_key("name")
    space = tab.workspace

    def rename() -> None:
        space.name = st.session_state[key].strip() or space.name

    with st.container(horizontal=True, vertical_alignment="bottom"):
        if space.sample is None:
            st.session_state[key] = space.title
            st.text_input("Name of this market", key=key, on_change=rename, max_chars=80, width=360)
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
        warning = f"Your work on “{title}” will be deleted, with its saved valuations."
        delete_button(f"delete.{saved.id}", warning, lambda: _delete(saved))


def _delete(saved: Saved) -> None:
    with state.telling():
        saved.delete()
        if saved.id == state.workspace().id:
            state.open_default()
