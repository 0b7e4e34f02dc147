"""The visitor's lab, and following work that goes on in the background."""

from copy import copy
from typing import Any

import streamlit as st

from core.data.market import Market
from core.errors import InputError
from core.models.lab import Lab, Notebook
from core.models.lab_jobs import Job
from pages.common.display import lacking, literal
from pages.common.state import workspace


def current_lab(market: Market) -> Lab:
    """It outlives a change of page and a reload, and starts on the default leaderboard."""
    return _lab(workspace().id, market.digest, market)


@st.cache_resource(max_entries=6, show_spinner=False, on_release=lambda lab: lab.queue.cancel())
def _lab(workspace_id: str, digest: str, _market: Market) -> Lab:
    lab = Lab(_market)
    lab.add(lab.defaults())
    return lab


def follow_runs(lab: Lab) -> None:
    """Progress and Cancel while there is work. The page is redrawn as each result lands."""
    with st.container():
        if lab.queue.status():
            _progress(lab, copy(lab.notes))
        for problem in lab.problems:
            lacking(problem)


@st.fragment(run_every=1)
def _progress(lab: Lab, shown: Notebook) -> None:
    status = lab.queue.status()
    if status is None or lab.notes != shown:
        st.rerun()
    share, step = status
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(share, text=literal(f"{step}… You can leave this page and come back."))
        st.button("Cancel", on_click=lab.queue.cancel)


def result_of(job: Job) -> Any:
    """Waits behind a progress bar. The visitor's clicks still get through."""
    slot = st.empty()
    while not job.finished.wait(0.1):
        slot.progress(job.share, text=literal(f"{job.label}…"))
    slot.empty()
    if job.problem:
        raise InputError(job.problem)
    return job.result
