"""Which homes to price: an upload, else the market's unsold listings, else the template's."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from core.analysis.list_sources import template, unsold_listings
from core.data.homes import Homes, read_homes
from core.data.market import Market, digest_of
from core.errors import InputError
from core.reports.tables import csv_bytes
from pages.common.display import download, literal, note
from pages.common.home import current_form
from pages.common.state import workspace
from pages.common.widgets import widget_key

_UPLOAD = "list.upload"
# A larger list would slow each save of the workspace, so only its name outlasts the tab.
_LARGEST_SAVED = 200_000


@dataclass(frozen=True)
class Source:
    key: str
    read: Callable[[], Homes]


def choose(market: Market) -> Source:
    form = current_form(market)
    key = widget_key("list.file")
    st.file_uploader(
        "Homes to price: CSV, Excel or Parquet, one home a row",
        key=key,
        on_change=_store,
        args=[key],
        help="Give as many facts as you have, under the template's headers or your sales file's. "
        "Add asking prices to rank the homes by over- and under-pricing.",
    )
    upload = workspace().settings.get(_UPLOAD)
    with st.container(horizontal=True, vertical_alignment="center"):
        download("Download a template", "homes-to-price.csv", lambda: csv_bytes(template(form)))
        if upload:
            if st.session_state[key] is None:
                st.button(
                    f"Remove {literal(upload['name'])}", icon=":material/close:", on_click=_forget
                )
            return Source(
                upload["digest"], lambda: read_homes((upload["name"], _content(upload)), market)
            )
        if len(market.listings):
            note("Until you upload a list, these are the unsold listings in your sales file.")
            return Source("listings", lambda: unsold_listings(market))
        note("Until you upload a list, these are the template's made-up homes.")
        return Source("template", lambda: read_homes(template(form), market))


def _store(key: str) -> None:
    _forget()
    if file := st.session_state[key]:
        content = file.getvalue()
        upload = {"name": file.name, "digest": digest_of(file.name, content)}
        if len(content) <= _LARGEST_SAVED:
            upload["content"] = b64encode(content).decode()
        else:
            st.session_state[widget_key(_UPLOAD)] = content
        workspace().settings[_UPLOAD] = upload


def _content(upload: dict[str, str]) -> bytes:
    if "content" in upload:
        return b64decode(upload["content"])
    if widget_key(_UPLOAD) not in st.session_state:
        raise InputError(f'"{upload["name"]}" was too long to keep. Upload it again to price it.')
    return st.session_state[widget_key(_UPLOAD)]


def _forget() -> None:
    workspace().settings.pop(_UPLOAD, None)
    st.session_state.pop(widget_key(_UPLOAD), None)
