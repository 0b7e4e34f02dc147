"""What drives the valuer."""

from functools import partial

import streamlit as st

from core.accuracy import drivers
from core.accuracy.backtest import Backtest
from core.charts import accuracy as charts
from core.data.market import Market
from pages.common.caching import cached_by_key
from pages.common.display import chart, lacking, lead, note
from pages.common.views import column_choice
from pages.sections.accuracy.backtest import in_background


def show(test: Backtest, market: Market) -> None:
    work = partial(drivers.permutation_importance, test)
    importances = in_background(test.digest, "Shuffling each fact in turn", work)
    offered = cached_by_key(
        ("curves", test.digest), lambda: drivers.curve_columns(test, importances)
    )
    if not offered:
        lacking("These sales have no fact that varies from home to home.")
        return
    lead(drivers.importance_finding(importances))
    left, right = st.columns(2, gap="large")
    with left:
        chart(
            cached_by_key(("importance", test.digest), lambda: charts.importance_bars(importances))
        )
        note(
            "Permutation importance: how much worse unseen sales are priced when one fact is "
            "shuffled among them. Facts that go together share their credit."
        )
    with right:
        column = market.column(column_choice("Effect of", "accuracy.fact", offered))
        key, currency = (test.digest, column.name), market.currency
        curve = cached_by_key(
            ("effect", key), lambda: drivers.effect_curve(test, column), "Repricing…"
        )
        chart(cached_by_key(("effect.chart", key), lambda: charts.effect(curve, currency)))
        note(curve.finding(currency))
