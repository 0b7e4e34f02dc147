"""Putting text and charts on a page."""

import re
from typing import TYPE_CHECKING, Any

import streamlit as st

if TYPE_CHECKING:
    import plotly.graph_objects as go

_MARKUP = re.compile(r"([!-/:-@\[-`{-~])")


def literal(text: object) -> str:
    """Text for a label, caption, metric or alert, which Streamlit would read as Markdown."""
    return _MARKUP.sub(r"\\\1", " ".join(str(text).split()))


def lead(sentence: str) -> None:
    """The finding that a view starts with."""
    st.markdown(f"**{literal(sentence)}**")


def note(sentence: str) -> None:
    st.caption(literal(sentence))


def lacking(sentence: str) -> None:
    """One line that says why a view can't be shown for this market."""
    st.info(literal(sentence), icon=":material/info:")


def chart(figure: "go.Figure", **options: Any) -> Any:
    config = {"displaylogo": False, "displayModeBar": False} | options.pop("config", {})
    return st.plotly_chart(figure, config=config, **options)
