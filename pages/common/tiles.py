"""The switch for street tiles, which are off until asked for."""

import streamlit as st

from pages.common.widgets import kept


def street_tiles(map_name: str) -> bool:
    """Each map has a switch of its own, as one page may show two."""
    return kept(
        st.toggle,
        "Show streets",
        f"{map_name}.streets",
        False,
        help="Loads map tiles from OpenStreetMap, which then sees the area that you are viewing. "
        "No sale or price is sent.",
    )
