"""Results kept between reruns: in a bounded cache that all visitors share, or for one visitor."""

from collections.abc import Callable, Hashable
from contextlib import nullcontext
from copy import deepcopy
from typing import Any, Protocol, TypeVar

import streamlit as st

_Result = TypeVar("_Result")


class Subject(Protocol):
    """A market, or something worked out from one. Equal digests mean equal results."""

    @property
    def digest(self) -> str: ...


@st.cache_resource(max_entries=96, show_spinner=False)
def _stored(key: str, _compute: Callable[[], Any]) -> Any:
    return _compute()


def cached_by_key(
    key: Hashable, compute: Callable[[], _Result], working: str | None = None
) -> _Result:
    """The result of `compute`, worked out once for each key. It must not be changed."""
    with st.spinner(working) if working else nullcontext():
        return _stored(repr(key), compute)


def cached_by_digest(
    function: Callable[..., _Result], subject: Subject, *args: Hashable, working: str | None = None
) -> _Result:
    """`function(subject, *args)`, shared. The `repr` of each argument must say all it holds."""
    key = (function.__module__, function.__qualname__, subject.digest, args)
    return cached_by_key(key, lambda: function(subject, *args), working)


def cached_for_visitor(
    name: str, inputs: tuple[Any, ...], compute: Callable[[], _Result]
) -> _Result:
    """This visitor's last result under `name`, for as long as its inputs stay equal.

    Results for one home are too many and too private for the cache that all visitors share.
    """
    last = st.session_state.get(f"last.{name}")
    if last is None or last[0] != inputs:
        last = st.session_state[f"last.{name}"] = (deepcopy(inputs), compute())
    return last[1]
