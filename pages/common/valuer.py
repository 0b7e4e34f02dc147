"""The valuer of a market, fitted once in the background and shared by all visitors."""

import time
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from typing import TYPE_CHECKING, ClassVar

import streamlit as st

from core.data.market import Market

if TYPE_CHECKING:
    from core.models.valuer import Valuer

_FITTER = ThreadPoolExecutor(max_workers=2, thread_name_prefix="fit")
# Each move of a filter starts a fit. One that nobody has asked after for so many seconds gives
# way to a newer one.
_PATIENCE = 2.0


class _Fit:
    newest: ClassVar[str] = ""

    def __init__(self, market: Market) -> None:
        self.share, self.step, self.is_abandoned = 0.0, "Getting ready", False
        self.asked_at, self._digest = time.monotonic(), market.digest
        _Fit.newest = market.digest
        self.future: Future[Valuer] = _FITTER.submit(self._run, market)

    def _run(self, market: Market) -> "Valuer":
        from core.models.valuer import fit

        return fit(market, progress=self._report)

    def _report(self, share: float, step: str) -> None:
        self.share, self.step = share, step
        is_forgotten = time.monotonic() - self.asked_at > _PATIENCE
        self.is_abandoned |= is_forgotten and _Fit.newest != self._digest
        if self.is_abandoned:
            raise CancelledError


@st.cache_resource(max_entries=4, show_spinner=False, validate=lambda job: not job.is_abandoned)
def _started(digest: str, _market: Market) -> _Fit:
    return _Fit(_market)


def valuer_if_ready(market: Market) -> "Valuer | None":
    """Starts the fit if need be, and never waits for it."""
    job = _started(market.digest, market)
    job.asked_at = time.monotonic()
    return job.future.result() if job.future.done() and not job.is_abandoned else None


def current_valuer(market: Market) -> "Valuer":
    """Waits for the fit behind a progress bar. The visitor's clicks still get through."""
    job, slot = _started(market.digest, market), st.empty()
    while not job.future.done() or job.is_abandoned:
        job = _started(market.digest, market) if job.is_abandoned else job
        job.asked_at = time.monotonic()
        slot.progress(job.share, text=f"{job.step}…")
        wait([job.future], timeout=0.1)
    slot.empty()
    return job.future.result()
