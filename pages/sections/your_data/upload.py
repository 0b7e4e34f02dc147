"""Taking in files: as a new market, or as more sales for this one."""

from collections.abc import Mapping

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.data.files.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from core.data.files.tables import read_tables
from core.errors import InputError
from core.formats import listed
from core.workspace.archive import SUFFIX, unpack
from core.workspace.contents import SalesFile
from core.workspace.sales import Draft, as_stored, damaged_files, untouched
from pages.common import state
from pages.common.uploads import taken, upload_key
from pages.sections.your_data.proposal import current_draft, propose, refuse


def show() -> None:
    is_sample = state.workspace().sample is not None
    places = st.columns(1 if is_sample else 2, border=True)
    with places[0]:
        _uploader(
            "Open your own sales" if is_sample else "Open another market",
            "Drop an export as it is: CSV, text, Excel or Parquet, or a saved workspace.",
            new_market=True,
        )
    if not is_sample:
        with places[1]:
            _uploader(
                "Add newer sales to this market",
                "Drop next month's export. The newest row for a listing wins.",
                new_market=False,
            )


def _uploader(label: str, advice: str, *, new_market: bool) -> None:
    files = st.file_uploader(
        f"**{label}**",
        accept_multiple_files=True,
        key=upload_key(str(new_market)),
        help=f"Several files with the same columns are combined. Up to {MAX_ROWS:,} rows, "
        f"{MAX_COLUMNS} columns and {MAX_CELLS:,} cells. Files go no further than the computer "
        "that runs Homeworth.",
    )
    st.caption(advice)
    if files:
        with taken(files):
            try:
                with st.spinner("Opening…"):
                    _take_in(files, new_market)
            except InputError as error:
                refuse(str(error))


def _take_in(files: list[UploadedFile], new_market: bool) -> None:
    if any(file.name.lower().endswith(SUFFIX) for file in files):
        if len(files) > 1 or not new_market:
            raise InputError("A saved workspace opens on its own, as another market.")
        draft = unpack(files[0].getvalue(), files[0].name)
        state.own_store().repair(draft.tables)
        return propose(draft, new_market=True)
    stored = [as_stored(read_tables(file.getvalue(), file.name)) for file in files]
    fresh = [each for each in stored if not _repairs(*each)]
    draft = untouched(None) if new_market else current_draft()
    for each in stored if fresh and new_market else fresh:
        draft = draft.with_stored(*each)
    if fresh:
        propose(
            draft, f"Added {listed([file.name for _, file, _ in fresh])}", new_market=new_market
        )
    return None


def _repairs(key: str, file: SalesFile, tables: Mapping[str, bytes]) -> bool:
    """Mends every damaged copy of the file. True if the open workspace had one."""
    tab = state.current_tab()
    is_mended = tab.saved in state.own_store().repair(tables)
    if not is_mended and key not in tab.workspace.files:
        # Another version of the libraries may store the same rows under another key.
        for old, damaged in damaged_files(tab.workspace, tab.saved.table).items():
            if damaged.name == file.name and old in tab.workspace.files:
                state.commit(Draft(tab.workspace).with_replaced(old, key, file, tables))
                is_mended = True
    if is_mended:
        state.tell(f'The stored copy of "{file.name}" was damaged, and has been repaired.')
    return is_mended
