"""A ratio study of the valuer's estimates, or of any column of assessed values."""

import streamlit as st

from core.accuracy.backtest import Backtest
from core.accuracy.ratio import CONFIDENCE, RatioStudy, ratio_study, value_columns
from core.charts.accuracy import ratios_by_value
from core.data.market import Market
from core.formats import percent
from pages.common.caching import cached_by_digest, cached_by_key
from pages.common.display import chart, lead, note
from pages.common.views import column_choice, controls
from pages.common.widgets import kept


def show(test: Backtest, market: Market) -> None:
    with controls():
        columns = cached_by_digest(value_columns, market)
        name = column_choice("Values to study", "accuracy.values", columns, "Homeworth's estimates")
        trim = kept(
            st.toggle,
            "Trim extreme ratios",
            "accuracy.trim",
            False,
            help="Leaves out ratios more than 3 interquartile ranges beyond a quartile.",
        )
    values = market.sales[name].to_numpy(float) if name else test.estimates
    prices, key = (market if name else test.tested).prices, (test.digest, name, trim)
    study = cached_by_key(("ratio", key), lambda: ratio_study(values, prices, trim), "Resampling…")
    lead(study.verdict)
    _statistics(study)
    chart(cached_by_key(("ratio.chart", key), lambda: ratios_by_value(study, market.currency)))
    note(study.small_print)
    note(
        "IAAO is the International Association of Assessing Officers. To study assessed values, "
        "include them as a column of your sales file."
    )


def _statistics(study: RatioStudy) -> None:
    for column, statistic in zip(st.columns(4, border=True), study.statistics, strict=True):
        measure = statistic.measure
        colour, word = ("orange", "Outside") if statistic.fault else ("green", "Within")
        column.metric(measure.label, measure.text(statistic.value), help=measure.meaning)
        column.caption(
            f":{colour}-badge[{word} {measure.span(*measure.standard)}]  \n"
            f"{percent(CONFIDENCE)} interval: {measure.span(statistic.low, statistic.high)}"
        )
