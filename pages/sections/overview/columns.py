"""The Overview's views of every column: small histograms, and a table."""

import plotly.graph_objects as go
import streamlit as st

from core.charts.distributions import histogram_rows
from core.charts.theme import BLUE
from core.data.market import Market
from core.explore.distribution import column_shapes, shapes_finding
from core.explore.profile import column_profile
from pages.common.caching import cached_by_digest
from pages.common.display import chart, lead, note

_ACROSS = 3


def show_histograms(market: Market) -> None:
    finding, figures = cached_by_digest(_histograms, market, working="Drawing every column…")
    lead(finding)
    note(
        "Left, each column as given. Right, after the skew correction: green where a log has "
        "pulled in a long tail, grey where it is left alone. A skew of 0 is symmetric."
    )
    for place, figure in zip(st.columns(_ACROSS, gap="medium"), figures, strict=False):
        with place:
            chart(figure)


def _histograms(market: Market) -> tuple[str, list[go.Figure]]:
    shapes = column_shapes(market)
    parts = [shapes[start::_ACROSS] for start in range(min(_ACROSS, len(shapes)))]
    return shapes_finding(shapes), [histogram_rows(part) for part in parts]


def show_table(market: Market) -> None:
    profile = cached_by_digest(column_profile, market, working="Describing every column…")
    lead(profile.finding)
    st.dataframe(
        profile.table,
        hide_index=True,
        height=min(600, 38 + 35 * len(profile.table)),
        column_config={
            "Column": st.column_config.TextColumn(pinned=True),
            "Distribution": st.column_config.BarChartColumn(
                y_min=0, color=BLUE, width=120, help="Low to high, or commonest category first."
            ),
            "Distinct": st.column_config.NumberColumn(format="localized"),
            "Unknown": st.column_config.NumberColumn(format="%.1f%%"),
            "Typical": st.column_config.TextColumn(help="The median, or the commonest category."),
        },
    )
    note("Click a heading to sort. A column's kind can be changed under Your data.")
