"""Setting the home's location with a click on the map."""

import streamlit as st

from core.charts.maps import location_picker
from core.data.market import Facts
from core.pricing.form.fields import Form
from core.pricing.form.location import point_of
from pages.common.caching import cached_for_visitor
from pages.common.display import chart, note
from pages.common.home import set_facts
from pages.common.tiles import street_tiles
from pages.common.widgets import widget_key


def show(form: Form, home: Facts) -> None:
    market = form.market
    if (sales := market.coordinates) is None:
        note("These sales have no coordinates, so there is no map to click on.")
        return
    point = point_of(market, home)
    tiles = street_tiles("location")
    # A new key for each point leaves no selection behind to swallow the next click.
    key = widget_key(f"map.{point}")

    def move() -> None:
        for clicked in st.session_state[key].selection.points[:1]:
            degrees = (round(clicked["lat"], 5), round(clicked["lon"], 5))
            location = dict(zip(market.coordinate_names, degrees, strict=True))
            set_facts(form, location)

    inputs = (market.digest, key, tiles)
    figure = cached_for_visitor("map", inputs, lambda: location_picker(sales, point, tiles=tiles))
    chart(figure, key=key, on_select=move, selection_mode="points", config={"scrollZoom": True})
    note("Click to place the home, then again to refine it. The blue dots are sales.")
