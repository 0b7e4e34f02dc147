"""Choosing a backtest, and running it once in the background for all visitors."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

import streamlit as st

from core.accuracy.backtest import SMALL_MARKET, SPLITS, Backtest, backtest
from core.data.market import Market
from core.jobs import Job, Progress, Queue
from pages.common.display import note
from pages.common.views import controls
from pages.common.waiting import result_of
from pages.common.widgets import kept


def current_backtest(market: Market) -> Backtest:
    split, every_sale = "random", False
    with controls():
        if market.dates is not None:
            split = kept(
                st.radio,
                "Test on",
                "accuracy.split",
                split,
                options=list(SPLITS),
                format_func=SPLITS.get,
                horizontal=True,
                help="The latest sales are the harder test, and more like pricing a home today.",
            )
        if split == "random":
            every_sale = kept(
                st.toggle,
                "Test every sale",
                "accuracy.every_sale",
                len(market) <= SMALL_MARKET,
                help="Each fifth of the sales is hidden in turn, which takes five times as long.",
            )
    work = partial(backtest, market, split, every_sale)
    test = in_background((market.digest, split, every_sale), "Pricing unseen sales", work)
    note(test.method)
    return test


def in_background(key: Hashable, label: str, work: Callable[[Progress], Any]) -> Any:
    """Unlike `cached_by_key`, this shows how far the work has got, and keeps only a few results."""
    return result_of(lambda: _started(repr(key), label, work))


@st.cache_resource(max_entries=6, show_spinner=False)
def _started(key: str, label: str, _work: Callable[[Progress], Any]) -> Job:
    return Queue().add(Job(label, _work))
