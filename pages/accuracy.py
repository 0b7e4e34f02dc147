"""How far can I trust it, and for which homes?"""

import streamlit as st

from pages.common.display import lead
from pages.common.state import current_market
from pages.common.views import show_views
from pages.sections.accuracy import drivers, errors, ratio
from pages.sections.accuracy.backtest import current_backtest

VIEWS = {
    "Overall": errors.overall,
    "Which homes": errors.by_group,
    "Worst misses": errors.worst_misses,
    "What drives it": drivers.show,
    "Ratio study": ratio.show,
}

st.title("Accuracy", anchor=False)
market, headline = current_market(), st.container()
test = current_backtest(market)
with headline:
    lead(test.verdict)
show_views("accuracy.view", VIEWS, test, market)
