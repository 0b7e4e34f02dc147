"""The visitor's workspace and the market that it defines."""

import streamlit as st

from core.data.market import Market
from core.data.reading import read_sales
from core.data.workspace import Workspace
from pages.common.caching import shared


def workspace() -> Workspace:
    """Pages change it in place; the shell saves it."""
    return st.session_state.setdefault("workspace", Workspace())


def current_market() -> Market:
    """The workspace's sales after screening, filters and exclusions."""
    space = workspace()
    market = shared(("sample", space.sample), lambda: read_sales(str(space.sample)))
    return market.holding_out(frozenset(space.held_out))
