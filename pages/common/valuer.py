"""The valuer of a market, fitted once in the background and shared by all visitors."""

import time
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, ClassVar

import streamlit as st

from core.data.market import Market
from core.formats import counted
from core.jobs import Job, Progress
from pages.common.waiting import result_of

if TYPE_CHECKING:
    from core.models.valuer.model import Valuer

_FITTER = ThreadPoolExecutor(max_workers=2, thread_name_prefix="fit")
# Each move of a filter starts a fit. One that nobody has asked after for so many seconds gives
# way to a newer one.
_PATIENCE = 2.0


class _Fit(Job):
    newest: ClassVar[str] = ""

    def __init__(self, market: Market) -> None:
        super().__init__(f"Learning from {counted(len(market), 'sale')}", self._fit)
        self.market, self.asked_at, _Fit.newest = market, time.monotonic(), market.digest
        _FITTER.submit(self.run)

    def _fit(self, progress: Progress) -> "Valuer":
        from core.models.valuer.model import fit

        return fit(self.market, progress=progress)

    def report(self, share: float) -> None:
        is_forgotten = time.monotonic() - self.asked_at > _PATIENCE
        self.cancelled |= is_forgotten and _Fit.newest != self.market.digest
        super().report(share)


@st.cache_resource(max_entries=4, show_spinner=False, validate=lambda job: not job.cancelled)
def _started(digest: str, _market: Market) -> _Fit:
    return _Fit(_market)


def _asked_for(market: Market) -> _Fit:
    job = _started(market.digest, market)
    job.asked_at = time.monotonic()
    return job


def valuer_if_ready(market: Market) -> "Valuer | None":
    """Starts the fit if need be, and never waits for it."""
    return job.outcome() if (job := _asked_for(market)).is_done else None


def current_valuer(market: Market) -> "Valuer":
    return result_of(lambda: _asked_for(market))
