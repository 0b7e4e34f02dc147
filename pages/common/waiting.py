"""Waiting for work that goes on in the background."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from core.jobs import Job
from pages.common.display import literal


def result_of(current: Callable[[], Job]) -> Any:
    """Waits behind a progress bar, which lets the visitor's clicks through.

    The job is asked for at each turn, as one that was cancelled may have a successor.
    """
    slot = st.empty()
    while not (job := current()).is_done:
        slot.progress(job.share, text=literal(f"{job.label}…"))
        job.finished.wait(0.1)
    slot.empty()
    return job.outcome()
