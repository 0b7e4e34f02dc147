"""Where and when?"""

import streamlit as st

from core.explore.places import place_columns
from pages.common.caching import cached_by_digest
from pages.common.display import lacking
from pages.common.state import current_market
from pages.common.views import show_views
from pages.sections.map_and_trends import neighbourhoods, sales, trends

st.title("Map and trends", anchor=False)
market = current_market()
views = {
    "Map": sales.show,
    "Neighbourhoods": neighbourhoods.show,
    "Over time": trends.show,
}
possible = [
    market.coordinates is not None,
    bool(cached_by_digest(place_columns, market)),
    market.dates is not None,
]

if any(possible):
    show_views("map.view", views, market, first=list(views)[possible.index(True)])
else:
    lacking(
        "These sales have no coordinates, neighbourhoods or dates, so there is no map or trend."
    )
