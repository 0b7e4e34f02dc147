"""What is in this market, and what is missing or odd?"""

import streamlit as st

from core.explore.profile import headline
from pages.common.caching import cached_by_digest
from pages.common.display import lead, literal
from pages.common.state import current_market
from pages.common.views import show_views
from pages.sections.overview import columns, missing, prices, sales

VIEWS = {
    "Prices": prices.show,
    "Histograms": columns.show_histograms,
    "Missing values": missing.show,
    "Columns": columns.show_table,
    "Sales": sales.show,
}

st.title("Overview", anchor=False)
market = current_market()
summary = cached_by_digest(headline, market)

lead(summary.finding)
with st.container(horizontal=True):
    for label, value in summary.figures:
        st.metric(literal(label), literal(value), border=True)

show_views("overview.view", VIEWS, market)
