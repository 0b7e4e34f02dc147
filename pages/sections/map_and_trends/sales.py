"""The map of sales."""

import plotly.graph_objects as go
import streamlit as st

from core.charts.places import sales_map_chart
from core.data.columns import COORDINATE_ROLES
from core.data.market import Market
from core.errors import InputError
from core.explore.places import ERROR, MapMeasure, SalesMap, model_error, price_measures, sales_map
from pages.common.caching import cached_by_digest, cached_by_key
from pages.common.display import chart, lead, literal, note
from pages.common.tiles import street_tiles
from pages.common.valuer import valuer_if_ready
from pages.common.views import choice, column_choice, controls, if_possible


def show(market: Market) -> None:
    if market.coordinates is None:
        raise InputError("These sales have no latitude and longitude, so there is no map.")
    top = st.container()
    measures = cached_by_digest(price_measures, market)
    sizes = [
        c
        for c in (market.price, *market.features)
        if c.is_numeric and c.role not in COORDINATE_ROLES
    ]
    with controls():
        title = choice("Colour by", "map.colour", [*measures, ERROR], format_func=literal)
        size = column_choice("Size by", "map.size", sizes, nothing="Nothing")
        tiles = street_tiles("map")
    measure = (_errors(market) if title == ERROR else measures[title]) or measures["Price"]
    key = ("sales map", market.digest, measure.title, size, tiles)
    found, figure = cached_by_key(key, lambda: _drawn(market, measure, size, tiles))
    with top:
        lead(found.finding)
    chart(
        figure,
        config={
            "displayModeBar": True,
            "modeBarButtons": [["zoomInMap", "zoomOutMap", "resetViewMap"]],
        },
    )
    reading = (
        "Blue homes were estimated too high and orange too low, by a model that had not seen them. "
    )
    if remark := reading * measure.is_error + found.note:
        note(remark)


def _errors(market: Market) -> MapMeasure | None:
    with if_possible():
        if valuer := valuer_if_ready(market):
            return model_error(market, valuer.out_of_fold.to_numpy())
        _wait_for_errors(market)
    return None


@st.fragment(run_every=2)
def _wait_for_errors(market: Market) -> None:
    with if_possible():
        if valuer_if_ready(market):
            st.rerun()
        st.caption("The model is still learning. The map shows prices until its errors are ready.")


def _drawn(
    market: Market, measure: MapMeasure, size: str | None, tiles: bool
) -> tuple[SalesMap, go.Figure]:
    found = sales_map(market, measure, size)
    return found, sales_map_chart(market, found, market.column(size) if size else None, tiles)
