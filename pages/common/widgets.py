"""Widgets whose values live in the workspace, and so outlast a change of page and a reload."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.common.state import workspace


def widget_key(name: str) -> str:
    """A key of this workspace's own, so that no value carries over to another market."""
    return f"{workspace().id}.{name}"


def kept(widget: Callable[..., Any], label: str, name: str, default: Any, **options: Any) -> Any:
    """Draw `widget` for `workspace().settings[name]`, whose value must be of a JSON type.

    Only a value that the user chose is stored, so `default` may follow the market. To set the
    widget from code, change or delete the setting.
    """
    settings, key = workspace().settings, widget_key(name)
    value = settings.get(name, default)
    st.session_state[key] = value if _allowed(value, options) else default

    def store() -> None:
        chosen = st.session_state[key]
        workspace().settings[name] = list(chosen) if isinstance(chosen, tuple) else chosen

    return widget(label, key=key, on_change=store, **options)


def _allowed(value: Any, options: dict[str, Any]) -> bool:
    """Whether a stored value is still on offer: filters and roles change what is."""
    values = [item for item in (value if isinstance(value, list) else [value]) if item is not None]
    if "options" in options:
        return all(item in options["options"] for item in values)
    low, high = options.get("min_value"), options.get("max_value")
    return all((low is None or item >= low) and (high is None or item <= high) for item in values)
