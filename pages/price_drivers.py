"""What goes with a higher price?"""

import streamlit as st

from core.errors import InputError
from pages.common.state import current_market
from pages.common.views import show_views
from pages.sections.price_drivers import column, links, outliers

VIEWS = {
    "Ranking": column.show_ranking,
    "One column": column.show_column,
    "Correlations": links.show_correlations,
    "Category tests": links.show_tests,
    "Outliers": outliers.show,
}

st.title("Price drivers", anchor=False)
try:
    market = current_market()
except InputError:
    # Exclusions may be what left no sales, and this is the page that undoes them.
    outliers.show_excluded()
    raise

show_views("drivers.view", VIEWS, market)
