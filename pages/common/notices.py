"""Warnings and the offer to undo, in a tray that stays in view wherever the page is scrolled."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.workspace.contents import UndoStep
from pages.common import state
from pages.common.display import literal
from pages.common.failures import warn
from pages.common.views import if_possible

STYLE = """<style>
.st-key-tray {
  position: fixed; z-index: 999991; inset: auto 1rem 1rem auto; width: auto;
  max-width: min(34rem, calc(100vw - 2rem)); padding: 0.6rem 0.9rem; border-radius: 0.5rem;
  background: light-dark(#ffffff, #1c2630); box-shadow: 0 2px 14px #00000059;
}
div:has(> .st-key-tray) { display: contents; }
</style>"""
_this_run = threading.local()


@contextmanager
def saving(place: DeltaGenerator, page: str) -> Iterator[None]:
    """Around a whole page: what it changes is saved, and then the tray is drawn in `place`."""
    if st.session_state.get("page") != page:
        st.session_state["page"] = page
        st.session_state.pop("step", None)
    _this_run.is_whole = True
    try:
        with state.saved_after():
            yield
    finally:
        _this_run.is_whole = False
    _tray(place)


def fragment(draw: Callable[[], None]) -> Callable[[], None]:
    """Reruns alone, without the navigation and the sidebar, unless the tray has news."""

    @wraps(draw)
    def run() -> None:
        if getattr(_this_run, "is_whole", False):
            with if_possible():
                draw()
            return
        _show_news()
        with state.saved_after(), if_possible():
            draw()
        _show_news()

    return st.fragment(run)


def undo_button(key: str, step: UndoStep, place: str) -> None:
    label, icon = ("Redo", "redo") if step.is_undo else ("Undo", "undo")
    st.button(
        label, key=f"{place}.{key}", icon=f":material/{icon}:", on_click=state.undo, args=[key]
    )


def step_text(step: UndoStep) -> str:
    return literal(f"Undone: {step.label}" if step.is_undo else step.label)


def _show_news() -> None:
    session = st.session_state
    if session.get("warnings") or session.get("step") != session.get("step shown"):
        st.rerun()


def _tray(place: DeltaGenerator) -> None:
    warnings = dict.fromkeys(st.session_state.pop("warnings", ()))
    key = st.session_state["step shown"] = st.session_state.get("step")
    step = state.workspace().history.get(key or "")
    if not (warnings or step):
        return
    row = place.container(key="tray", horizontal=True, vertical_alignment="center", wrap=False)
    with row.container(gap="xsmall"):
        for message in warnings:
            warn(message)
        if key and step:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.markdown(step_text(step), width="stretch")
                undo_button(key, step, "tray")
    row.button("Close", key="tray.close", type="tertiary", on_click=_close)


def _close() -> None:
    st.session_state.pop("step", None)
