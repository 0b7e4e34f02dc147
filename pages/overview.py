"""What is in this market, and what is missing or odd?"""

import streamlit as st

from core.analysis.profile import headline
from pages.common import overview_columns, overview_missing, overview_prices, overview_sales
from pages.common.caching import computed
from pages.common.display import lead, literal
from pages.common.state import current_market
from pages.common.views import show_views

VIEWS = {
    "Prices": overview_prices.show,
    "Histograms": overview_columns.show_histograms,
    "Missing values": overview_missing.show,
    "Columns": overview_columns.show_table,
    "Sales": overview_sales.show,
}

st.title("Overview", anchor=False)
market = current_market()
summary = computed(headline, market)

lead(summary.finding)
with st.container(horizontal=True):
    for label, value in summary.figures:
        st.metric(literal(label), literal(value), border=True)

show_views("overview.view", VIEWS, market)
