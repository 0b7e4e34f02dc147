"""How columns go with each other: correlations, and tests for categories."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from streamlit.column_config import CheckboxColumn, NumberColumn, ProgressColumn

from core.charts.heat_maps import correlation_map
from core.charts.theme import BLUE
from core.data.market import Market
from core.explore.correlations import METHODS, correlations, inflation, inflation_finding
from core.explore.significance import PRICE_TESTS, Tested, pair_tests, price_tests
from pages.common.caching import cached_by_digest
from pages.common.display import chart, lead, note
from pages.common.views import choice, controls, if_possible
from pages.common.widgets import kept

_FIRST_SHOWN, _MOST_SHOWN = 15, 60
_MOST_ROWS = 200


def show_correlations(market: Market) -> None:
    top = st.container()
    with controls():
        method = choice(
            "Correlation",
            "drivers.method",
            METHODS,
            help="From −1 to 1; 0 is no link. Pearson measures a straight-line link. Spearman "
            "uses ranks, so curves and extreme values don't mislead it.",
        )
        found = cached_by_digest(correlations, market, method, working="Correlating the columns…")
        count = min(len(found.columns) - 1, _MOST_SHOWN)
        every = count > _FIRST_SHOWN and kept(
            st.toggle, f"Show {count} columns", "drivers.all_correlations", False
        )
    finding, heat_map, pairs = cached_by_digest(
        _correlated, market, method, count if every else _FIRST_SHOWN
    )
    with top:
        lead(finding)
    chart(heat_map)
    note(
        "Only the columns most correlated with price are drawn, with alike ones side by side. Blue "
        "rise together; orange move in opposite ways."
    )
    if not pairs.empty:
        _show_redundancy(market, pairs)


def _correlated(market: Market, method: str, most: int) -> tuple[str, go.Figure, pd.DataFrame]:
    found = cached_by_digest(correlations, market, method)
    return found.finding, correlation_map(found.clustered(most)), found.pairs().head(_MOST_ROWS)


def _show_redundancy(market: Market, pairs: pd.DataFrame) -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        st.subheader("The most alike pairs", anchor=False)
        note("Near 1 or −1, a model gains little from having both.")
        st.dataframe(
            pairs, hide_index=True, column_config={"Correlation": NumberColumn(format="%.2f")}
        )
    with right:
        st.subheader(
            "Overlap (VIF)",
            help="The variance inflation factor is 1 for a column that the others say nothing "
            "about. Above 10, a regression can't tell its effect from theirs. A blank means "
            "that other columns add up to it exactly.",
            anchor=False,
        )
        table = cached_by_digest(inflation, market)
        note(inflation_finding(table))
        if not table.empty:
            st.dataframe(
                table.replace(float("inf"), float("nan")),
                hide_index=True,
                placeholder="Exact sum",
                column_config={"VIF": NumberColumn(format="%,.1f")},
            )


def show_tests(market: Market) -> None:
    top = st.container()
    test = choice(
        "Test on price",
        "drivers.test",
        list(PRICE_TESTS),
        help="Each asks whether prices differ between a column's categories by more than chance. "
        "ANOVA compares average log prices; Kruskal-Wallis compares ranks.",
    )
    tested = cached_by_digest(price_tests, market, test, working="Testing the categories…")
    with top:
        lead(tested.finding)
    _show_tested(tested)
    note("Among many sales, even a tiny difference is beyond chance. The Ranking shows its size.")
    st.subheader("Categories that go together", anchor=False)
    with if_possible():
        tested = cached_by_digest(pair_tests, market, working="Testing each pair…")
        lead(tested.finding)
        _show_tested(tested)


def _show_tested(tested: Tested) -> None:
    st.dataframe(
        tested.table.head(_MOST_ROWS).drop(columns="p"),
        hide_index=True,
        column_config={
            "Statistic": NumberColumn(format="%,.1f", help="F for ANOVA; H for Kruskal-Wallis."),
            "Chi-squared": NumberColumn(format="%,.1f"),
            "Cramér's V": ProgressColumn(
                format="%.2f",
                min_value=0,
                max_value=1,
                color=BLUE,
                help="0: unrelated. 1: one column gives the other away.",
            ),
            "Rough": CheckboxColumn(
                help="Many combinations have very few sales, so the p-value is rough."
            ),
            "Corrected p": NumberColumn(
                format="%.2g",
                help="Below 0.05, chance is an unlikely explanation, even allowing for the "
                "number of tests run (Benjamini-Hochberg).",
            ),
        },
    )
