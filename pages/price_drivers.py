"""What goes with a higher price?"""

import streamlit as st

from core.errors import InputError
from pages.common import drivers_column, drivers_links, drivers_outliers
from pages.common.state import current_market
from pages.common.views import show_views

VIEWS = {
    "Ranking": drivers_column.show_ranking,
    "One column": drivers_column.show_column,
    "Correlations": drivers_links.show_correlations,
    "Category tests": drivers_links.show_tests,
    "Outliers": drivers_outliers.show,
}

st.title("Price drivers", anchor=False)
try:
    market = current_market()
except InputError:
    # Exclusions may be what left no sales, and this is the page that undoes them.
    drivers_outliers.show_excluded()
    raise

show_views("drivers.view", VIEWS, market)
