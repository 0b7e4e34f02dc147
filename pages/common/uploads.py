"""Upload boxes that empty themselves once their files are taken in."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile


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
