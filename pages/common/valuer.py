"""The valuer of a market, fitted once in the background and shared by all visitors."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TYPE_CHECKING

import streamlit as st

from core.data.market import Market

if TYPE_CHECKING:
    from core.models.valuer import Valuer

_FITTER = ThreadPoolExecutor(max_workers=2, thread_name_prefix="fit")


class _Fit:
    def __init__(self, market: Market) -> None:
        self.share, self.step = 0.0, "Getting ready"
        self.future: Future[Valuer] = _FITTER.submit(self._run, market)

    def _run(self, market: Market) -> "Valuer":
        from core.models.valuer import fit

        return fit(market, progress=self._report)

    def _report(self, share: float, step: str) -> None:
        self.share, self.step = share, step


@st.cache_resource(max_entries=4, show_spinner=False)
def _started(digest: str, _market: Market) -> _Fit:
    return _Fit(_market)


def valuer_if_ready(market: Market) -> "Valuer | None":
    """Starts the fit if need be, and never waits for it."""
    future = _started(market.digest, market).future
    return future.result() if future.done() else None


def current_valuer(market: Market) -> "Valuer":
    """Waits for the fit behind a progress bar. The visitor's clicks still get through."""
    job = _started(market.digest, market)
    slot = st.empty()
    if not job.future.done():
        while not wait([job.future], timeout=0.1).done:
            slot.progress(job.share, text=f"{job.step}…")
        slot.empty()
    return job.future.result()
