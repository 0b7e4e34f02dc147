"""Tabs of which only the open one is worked out, and parts of them that a market may lack."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVarTuple

import streamlit as st

from core.data.columns import Column
from core.errors import InputError
from pages.common.display import lacking
from pages.common.widgets import kept, widget_key

Subjects = TypeVarTuple("Subjects")


@contextmanager
def if_possible() -> Iterator[None]:
    """Where the market can't support what is inside, one line says why and the page goes on."""
    try:
        yield
    except InputError as error:
        lacking(str(error))


def show_views(
    name: str,
    views: Mapping[str, Callable[[*Subjects], None]],
    *subjects: *Subjects,
    first: str | None = None,
) -> None:
    """A tab for each view. The open one is called with `subjects`."""

    def tabs(_label: str, options: list[str], **state: Any) -> Sequence[Any]:
        return st.tabs(options, **state)

    labels = list(views)
    drawn = kept(tabs, "View", name, first or labels[0], options=labels)
    for tab, show in zip(drawn, views.values(), strict=True):
        if tab.open:
            with tab, if_possible():
                show(*subjects)


def section(title: str, icon: str, name: str | None = None) -> Any:
    """A fold, to be filled only while `.open`. A popover's content is out of the Tab key's way."""
    key = widget_key(name or title)
    return st.expander(title, icon=f":material/{icon}:", key=key, on_change="rerun")


def choice(
    label: str, name: str, options: Sequence[str], default: str | None = None, **extra: Any
) -> str:
    """One of a few options, side by side."""
    default = default or options[0]
    return kept(st.segmented_control, label, name, default, options=options, required=True, **extra)


def column_choice(
    label: str, name: str, columns: Sequence[Column], nothing: str | None = None
) -> Any:
    """A column's name, the first by default; or None, if `nothing` names that choice."""
    titles: dict[str | None, str] = {"": nothing} if nothing else {}
    titles |= {column.name: column.title for column in columns}
    options = list(titles)
    chosen = kept(
        st.selectbox, label, name, options[0], options=options, format_func=titles.get, width=260
    )
    return chosen or None


def amount_format(typical: float, currency: str = "") -> str:
    """A table column's number format, with decimals only for small amounts."""
    return currency.replace("%", "%%") + ("%,.0f" if typical >= 100 else "%,.2f")


def controls() -> Any:
    """A row of widgets that wraps on a narrow screen."""
    return st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
