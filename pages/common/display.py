"""Putting text and charts on a page."""

import mimetypes
import re
from collections.abc import Callable
from typing import Any

import plotly.graph_objects as go
import streamlit as st

# Screen readers are given a label with its escapes, so harmless punctuation has none.
_MARKUP = re.compile(r"([!#$&*+\-:<=>@\[-`{-~]|(?<=\d)[.)](?= |$))")
# Even when escaped, an address becomes a link and -> an arrow, unless an unseen sign splits it.
_SPOTTED = re.compile(r"(?i)(?<=www)(?=\.)|(?<=:)(?=//)|(?<=@)|(?<=[-<>~])(?=[-=>])")


def literal(text: object) -> str:
    """Text for a label, caption, metric or alert, which Streamlit would read as Markdown."""
    split = _SPOTTED.sub("\N{WORD JOINER}", " ".join(str(text).split()))
    return _MARKUP.sub(r"\\\1", split)


def lead(sentence: str) -> None:
    """The finding that a view starts with."""
    st.markdown(f"**{literal(sentence)}**")


def note(sentence: str) -> None:
    st.caption(literal(sentence))


def lacking(sentence: str) -> None:
    """One line that says why a view can't be shown for this market."""
    st.info(literal(sentence), icon=":material/info:")


def chart(figure: go.Figure, **options: Any) -> Any:
    config = {"displaylogo": False, "displayModeBar": False} | options.pop("config", {})
    return st.plotly_chart(figure, theme=None, config=config, **options)


def download(label: str, file_name: str, content: Callable[[], bytes], **options: Any) -> None:
    """The file is made only when it is asked for, and the click reruns nothing."""
    kind, _ = mimetypes.guess_type(file_name)
    icon = ":material/download:"
    st.download_button(label, content, file_name, kind, icon=icon, on_click="ignore", **options)
