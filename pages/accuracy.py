"""How far can I trust it, and for which homes?"""

import streamlit as st

from pages.common import accuracy_drivers, accuracy_errors, accuracy_ratio
from pages.common.accuracy_backtest import current_backtest
from pages.common.display import lead
from pages.common.state import current_market
from pages.common.views import show_views

VIEWS = {
    "Overall": accuracy_errors.overall,
    "Which homes": accuracy_errors.by_group,
    "Worst misses": accuracy_errors.worst_misses,
    "What drives it": accuracy_drivers.show,
    "Ratio study": accuracy_ratio.show,
}

st.title("Accuracy", anchor=False)
market, headline = current_market(), st.container()
test = current_backtest(market)
with headline:
    lead(test.verdict)
show_views("accuracy.view", VIEWS, test, market)
