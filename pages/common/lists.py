"""An uploaded list of homes, which the workspace keeps."""

from dataclasses import replace

import streamlit as st

from core.data.homes import Homes, read_homes
from core.data.market import Market
from core.data.tables import read_tables
from core.data.workspace import HomesFile
from core.data.workspace_sales import Draft, list_cells
from pages.common import state
from pages.common.display import literal
from pages.common.uploads import taken, upload_key
from pages.common.widgets import widget_key


def uploader(page: str, label: str, help: str) -> HomesFile | None:
    """The page's list, if it has one. A file that holds no table leaves the last one in place."""
    if file := st.file_uploader(label, key=upload_key(f"list.{page}"), help=help):
        with taken([file]), state.telling(), st.spinner("Opening…"):
            space = state.workspace()
            draft = Draft(space).with_list(page, read_tables(file.getvalue(), file.name)[0])
            last = space.lists.get(page)
            state.commit(draft, f"Replaced the list {last.name}" if last else None)
    return state.workspace().lists.get(page)


def remove_button(page: str, homes: HomesFile) -> None:
    def remove() -> None:
        space = state.workspace()
        lists = {other: each for other, each in space.lists.items() if other != page}
        with state.telling():
            state.commit(Draft(replace(space, lists=lists)), f"Removed the list {homes.name}")

    key = widget_key(f"list.remove.{homes.key}")
    st.button(f"Remove {literal(homes.name)}", key=key, icon=":material/close:", on_click=remove)


def read_list(homes: HomesFile, market: Market) -> Homes:
    return read_homes(list_cells(homes, state.current_tab().saved.table), market)
