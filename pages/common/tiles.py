"""The switch for street tiles, which every map shares."""

import streamlit as st

from pages.common.widgets import kept


def street_tiles() -> bool:
    return kept(
        st.toggle,
        "Show streets",
        "map.streets",
        False,
        help="Loads map tiles from OpenStreetMap, which then sees the area that you are viewing. "
        "No sale or price is sent.",
    )
