"""Where and when?"""

import streamlit as st

from core.analysis.places import place_columns
from pages.common import map_neighbourhoods, map_sales, map_trends
from pages.common.caching import computed
from pages.common.display import lacking
from pages.common.state import current_market
from pages.common.views import show_views

st.title("Map and trends", anchor=False)
market = current_market()
views = {
    "Map": map_sales.show,
    "Neighbourhoods": map_neighbourhoods.show,
    "Over time": map_trends.show,
}
possible = [
    market.coordinates is not None,
    bool(computed(place_columns, market)),
    market.dates is not None,
]

if any(possible):
    show_views("map.view", views, market, first=list(views)[possible.index(True)])
else:
    lacking(
        "These sales have no coordinates, neighbourhoods or dates, so there is no map or trend."
    )
