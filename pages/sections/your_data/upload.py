"""Taking in files: as a new market, or as more sales for this one."""

from collections.abc import Mapping

import streamlit as st

from core.data.files.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from core.data.files.tables import Table, read_tables
from core.data.options import ENCODINGS, Question
from core.errors import InputError
from core.formats import listed
from core.workspace.archive import SUFFIX, unpack
from core.workspace.checks import with_last_choices
from core.workspace.contents import SalesFile
from core.workspace.sales import Draft, as_stored, damaged_files, untouched
from pages.common import state
from pages.common.display import literal
from pages.common.uploads import taken, upload_key
from pages.sections.your_data.proposal import current_draft, propose, refuse

# A file's name and its bytes.
Upload = tuple[str, bytes]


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
                "Drop next month's export. A sale in both counts once.",
                new_market=False,
            )
    if waiting := st.session_state.get("undecoded"):
        _ask_encoding(*waiting)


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
            _open([(file.name, file.getvalue()) for file in files], new_market, {})


def _open(files: list[Upload], new_market: bool, encodings: dict[str, str]) -> None:
    st.session_state.pop("undecoded", None)
    try:
        with st.spinner("Opening…"):
            if any(name.lower().endswith(SUFFIX) for name, _ in files):
                return _take_workspace(files, new_market)
            sheets = []
            for name, content in files:
                try:
                    sheets.append(read_tables(content, name, encodings.get(name)))
                except Question as asked:
                    question = asked.question, asked.choices
                    st.session_state["undecoded"] = files, new_market, encodings, name, *question
                    return None
            return _take_sales(sheets, new_market)
    except InputError as error:
        return refuse(str(error))


def _ask_encoding(
    files: list[Upload],
    new_market: bool,
    encodings: dict[str, str],
    name: str,
    question: str,
    choices: tuple[str, ...],
) -> None:
    """Each choice is shown with a line of the file as it would then read."""
    line = next((row for row in dict(files)[name][:100_000].splitlines() if not row.isascii()), b"")
    with st.container(border=True):
        st.info(literal(question), icon=":material/help:")
        chosen = st.selectbox(
            "Encoding",
            choices,
            index=None,
            format_func=lambda each: f"{ENCODINGS[each]}: {line.decode(each, 'replace')[:60]}",
        )
        st.button(
            "Cancel", key="undecoded.cancel", on_click=st.session_state.pop, args=["undecoded"]
        )
    if chosen:
        _open(files, new_market, encodings | {name: chosen})
        st.rerun()


def _take_workspace(files: list[Upload], new_market: bool) -> None:
    if len(files) > 1 or not new_market:
        raise InputError("A saved workspace opens on its own, as another market.")
    draft = unpack(files[0][1], files[0][0])
    state.own_store().repair(draft.tables)
    propose(draft, new_market=True)


def _take_sales(files: list[tuple[Table, ...]], new_market: bool) -> None:
    stored = list(map(as_stored, files))
    fresh = [each for each in stored if not _repairs(*each)]
    if not fresh:
        return
    draft = untouched(None) if new_market else current_draft()
    for each in stored if new_market else fresh:
        draft = draft.with_stored(*each)
    if new_market:
        headers = (header for sheets in files for header in sheets[0].cells)
        draft, source = with_last_choices(draft, headers, state.own_store())
        if source:
            state.tell(f"The columns are read as you chose for “{source}”.")
    propose(draft, f"Added {listed([file.name for _, file, _ in fresh])}", new_market=new_market)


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
