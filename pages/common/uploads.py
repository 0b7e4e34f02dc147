"""Upload boxes that empty themselves once their files are taken in."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.data.files.tables import read_tables
from core.data.homes.reading import Homes, read_homes
from core.data.market import Market
from core.workspace.contents import HomesFile
from core.workspace.sales import Draft, list_cells
from pages.common import state
from pages.common.display import literal
from pages.common.widgets import widget_key


def upload_key(name: str) -> str:
    return f"upload.{name}.{st.session_state.get('uploads', 0)}"


@contextmanager
def taken(files: list[UploadedFile]) -> Iterator[None]:
    """Ends in a rerun. Work that another click interrupts is done again, from the same box."""
    try:
        yield
    except Exception:
        _empty_box(files)
        raise
    _empty_box(files)
    st.rerun()


def _empty_box(files: list[UploadedFile]) -> None:
    """Streamlit would hold every upload in memory until the tab is closed."""
    st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
    context = get_script_run_ctx()
    if context is not None and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        for file in files:
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)


def list_uploader(page: str, label: str, help: str) -> HomesFile | None:
    """The page's list, if it has one. A file that holds no table leaves the last one in place."""
    if file := st.file_uploader(label, key=upload_key(f"list.{page}"), help=help):
        with taken([file]), state.telling(), st.spinner("Opening…"):
            space = state.workspace()
            draft = Draft(space).with_list(page, read_tables(file.getvalue(), file.name)[0])
            last = space.lists.get(page)
            state.commit(draft, f"Replaced the list {last.name}" if last else None)
    return state.workspace().lists.get(page)


def remove_list_button(page: str, homes: HomesFile) -> None:
    def remove() -> None:
        space = state.workspace()
        lists = {other: each for other, each in space.lists.items() if other != page}
        with state.telling():
            state.commit(Draft(replace(space, lists=lists)), f"Removed the list {homes.name}")

    key = widget_key(f"list.remove.{homes.key}")
    st.button(f"Remove {literal(homes.name)}", key=key, icon=":material/close:", on_click=remove)


def read_list(homes: HomesFile, market: Market) -> Homes:
    return read_homes(list_cells(homes, state.current_tab().saved.table), market)
