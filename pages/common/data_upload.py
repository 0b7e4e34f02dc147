"""Taking in files: as a new market, or as more sales for this one."""

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.data.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from core.data.tables import read_tables
from core.data.workspace_file import SUFFIX, unpack
from core.data.workspace_sales import Draft, untouched
from core.errors import InputError
from pages.common import state
from pages.common.data_proposal import current_draft, propose, refuse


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
    # A new key empties the box once its files are taken in.
    turn = st.session_state.get("uploads", 0)
    files = st.file_uploader(
        f"**{label}**",
        accept_multiple_files=True,
        key=f"upload.{new_market}.{turn}",
        help=f"Several files with the same columns are combined. Up to {MAX_ROWS:,} rows, "
        f"{MAX_COLUMNS} columns and {MAX_CELLS:,} cells. Files go no further than the computer "
        "that runs Homeworth.",
    )
    st.caption(advice)
    if not files:
        return
    try:
        with st.spinner("Opening…"):
            propose(_draft(files, new_market), new_market=new_market)
    except InputError as error:
        refuse(str(error))
    except Exception:
        _empty_box(files, turn)
        raise
    _empty_box(files, turn)
    st.rerun()


def _draft(files: list[UploadedFile], new_market: bool) -> Draft:
    if any(file.name.lower().endswith(SUFFIX) for file in files):
        if len(files) > 1 or not new_market:
            raise InputError("A saved workspace opens on its own, as another market.")
        return unpack(files[0].getvalue(), files[0].name)
    draft = untouched(None) if new_market else current_draft()
    for file in files:
        draft = draft.with_file(read_tables(file.getvalue(), file.name))
    return draft


def _empty_box(files: list[UploadedFile], turn: int) -> None:
    """Streamlit would hold every upload in memory until the tab is closed."""
    st.session_state["uploads"] = turn + 1
    context = get_script_run_ctx()
    if context is not None and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        for file in files:
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
