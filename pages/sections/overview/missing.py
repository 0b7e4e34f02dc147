"""The Overview's missing values."""

import plotly.graph_objects as go
import streamlit as st

from core.charts.distributions import MOST_GAPS, gap_bars
from core.charts.heat_maps import overlap_map
from core.data.market import Market
from core.explore.missing import Gaps, find_gaps
from pages.common.caching import cached_by_digest
from pages.common.display import chart, lead, note


def show(market: Market) -> None:
    found, bars, overlap = cached_by_digest(_pictures, market)
    lead(found.finding)
    if bars:
        chart(bars)
        note(
            "A home with no garage has no garage year. That is a fact about the home, and is "
            "kept apart from a year that nobody recorded."
            + f" The first {MOST_GAPS} columns are drawn."
            * (len(found.gaps) > MOST_GAPS)
        )
        count = st.column_config.NumberColumn(format="localized")
        counts = {"Unknown": count, "Has none": count}
        st.dataframe(found.table(), hide_index=True, column_config=counts)
    if overlap:
        st.subheader("What goes missing together", anchor=False)
        lead(found.together)
        chart(overlap)
        note("Each square: of the sales where either fact is unknown, the share where both are.")


def _pictures(market: Market) -> tuple[Gaps, go.Figure | None, go.Figure | None]:
    found = find_gaps(market)
    bars = gap_bars(found) if found.gaps else None
    return found, bars, None if found.overlap.empty else overlap_map(found.overlap)
