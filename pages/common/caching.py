"""Bounded caches that all visitors share. Keys start from a market's digest."""

from collections.abc import Callable, Hashable
from contextlib import nullcontext
from typing import Any, TypeVar

import streamlit as st

from core.data.market import Market

Result = TypeVar("Result")


@st.cache_resource(max_entries=96, show_spinner=False)
def _stored(key: str, _compute: Callable[[], Any]) -> Any:
    return _compute()


def shared(key: Hashable, compute: Callable[[], Result], working: str | None = None) -> Result:
    """The result of `compute`, worked out once for each key. It must not be changed."""
    with st.spinner(working) if working else nullcontext():
        return _stored(repr(key), compute)


def computed(
    function: Callable[..., Result], market: Market, *args: Hashable, working: str | None = None
) -> Result:
    """`function(market, *args)`, cached. The `repr` of each argument must say all that it holds."""
    key = (function.__module__, function.__qualname__, market.digest, args)
    return shared(key, lambda: function(market, *args), working)
