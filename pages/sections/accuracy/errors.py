"""A backtest's errors: overall, by group, and the worst."""

import streamlit as st
from streamlit.column_config import NumberColumn

from core.accuracy.backtest import Backtest
from core.accuracy.groups import GROUPINGS, breakdown, group_labels, groupings_for
from core.charts import accuracy as charts
from core.charts.predictions import predicted_against_actual
from core.data.market import Market
from core.formats import UNKNOWN, percent
from pages.common.caching import cached_by_digest, cached_by_key
from pages.common.display import chart, lead, note
from pages.common.widgets import kept

BIAS_HELP = "The median error with its sign. Above zero, estimates run high."


def overall(test: Backtest, market: Market) -> None:
    errors = test.overall
    with st.container(horizontal=True):
        help = "Half of the estimates were closer to the price than this."
        st.metric("Median error", percent(errors.mdape, 1), help=help, border=True)
        for tolerance, share in errors.within.items():
            st.metric(f"Within {percent(tolerance)}", percent(share), border=True)
        st.metric("Bias", percent(errors.bias, 1, signed=True), help=BIAS_HELP, border=True)
    _charts(test, market, None, None)


def by_group(test: Backtest, market: Market) -> None:
    offered = groupings_for(test.tested)
    grouping = kept(
        st.radio,
        "Group by",
        "accuracy.grouping",
        "tier",
        options=offered,
        format_func=GROUPINGS.get,
        horizontal=True,
        help="Price tiers go by the estimate, which is what you know before a sale.",
    )
    if absent := [name.lower() for key, name in GROUPINGS.items() if key not in offered]:
        note(f"These sales have nothing to group them by {' or '.join(absent)}.")
    key = (test.digest, grouping)
    groups = cached_by_digest(breakdown, test, grouping)
    lead(groups.finding)
    chart(
        cached_by_key(("groups.chart", key), lambda: charts.errors_by_group(groups, test.overall))
    )
    table = cached_by_key(("groups.table", key), groups.table)
    config = {name: NumberColumn(format="%.0f%%") for name in table.columns[2:]}
    config["Median error"] = NumberColumn(format="%.1f%%")
    config["Bias"] = NumberColumn(format="%+.1f%%", help=BIAS_HELP)
    st.dataframe(table, column_config=config, hide_index=True)
    group = kept(
        st.selectbox,
        "Look closer at",
        "accuracy.group",
        None,
        options=list(groups.groups),
        index=None,
        placeholder="Choose a group for its own charts",
    )
    if group is not None:
        _charts(test, market, grouping, group)


def worst_misses(test: Backtest, market: Market) -> None:
    table = cached_by_key(("misses", test.digest), lambda: test.worst_misses(market))
    note(
        "The largest misses are often sales between relatives, homes in poor repair, or slips in "
        "the data. Any that is not a true market sale can be excluded under Price drivers, "
        "in the Outliers tab."
    )
    st.dataframe(table, hide_index=True, height="content", placeholder=UNKNOWN)


def _charts(test: Backtest, market: Market, grouping: str | None, group: str | None) -> None:
    """For one group, or for all the tested sales."""

    def draw() -> tuple:
        rows = group_labels(test, grouping) == group if grouping else slice(None)
        names = market.names(test.tested.sales.iloc[rows]).tolist()
        pairs = test.estimates[rows], test.tested.prices[rows]
        return (
            predicted_against_actual(*pairs, market.currency, names),
            charts.promised_against_real(test.errors(rows)),
        )

    scatter, coverage = cached_by_key(("accuracy.charts", test.digest, grouping, group), draw)
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.subheader("Estimates against prices", anchor=False)
        chart(scatter)
    with right:
        st.subheader("Do the ranges keep their promise?", anchor=False)
        chart(coverage)
