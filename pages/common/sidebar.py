"""The name, the market switch and the filters."""

from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.data.filters import Choices, Filters, area_column, start_of, type_column
from core.data.market import Market
from core.data.samples import SAMPLES
from core.errors import InputError
from core.formats import counted
from core.workspace.checks import call_to_check
from core.workspace.sales import untouched
from core.workspace.store import Saved
from pages.common import state
from pages.common.display import literal

_DATA_PAGE = Path(__file__).resolve().parents[1] / "your_data.py"
_LOGO = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 176 32" fill="#2B83BA">
<path fill-rule="evenodd" d="M15 2 0 15h3v14h24V15h3zM8 25v-5h3v5zm5.5 0v-8h3v8zm5.5 0V14h3v11z"/>
<text x="37" y="25" font-family="system-ui, sans-serif" font-size="22" font-weight="700"
textLength="134" lengthAdjust="spacingAndGlyphs">Homeworth</text></svg>"""


def show(banner: DeltaGenerator, is_data_page: bool) -> None:
    """Filters in force are repeated in `banner`, since the sidebar may be folded away."""
    st.logo(_LOGO, size="large")
    _market_switch()
    try:
        market = state.screened_market()
    except InputError:
        # The page meets the same error and shows it.
        return
    if not is_data_page:
        with banner:
            _unchecked()
    offered = state.filter_choices(market)
    filters = state.workspace().filters.within(offered)
    _filter_controls(market, offered, filters)
    if filters:
        with banner:
            _filters_in_force(market, filters)


def _unchecked() -> None:
    space, reading = state.workspace(), state.current_reading()
    if space.sample is None and (call := call_to_check(space, reading)):
        st.page_link(_DATA_PAGE, label=call, icon=":material/help:")


def open_market(id: str) -> None:
    store = state.own_store()
    sample = {store.place_for(name).id: name for name in SAMPLES}.get(id)
    with state.telling():
        state.switch_to(Saved(store.folder / id), untouched(sample) if sample else None)


def _market_switch() -> None:
    titles = market_titles()
    st.session_state["market"] = state.workspace().id
    st.selectbox(
        "Market",
        titles,
        format_func=titles.__getitem__,
        key="market",
        on_change=lambda: open_market(st.session_state["market"]),
        help="Every page uses this market. Open your own sales under Your data.",
    )


def market_titles() -> dict[str, str]:
    """This browser's workspaces, then the samples. Read again only when the list changes."""
    store, space = state.own_store(), state.workspace()
    key = (store.ids(), space.id, space.title)
    if st.session_state.get("markets", (None,))[0] != key:
        samples = {store.place_for(name).id: f"{s.title} (sample)" for name, s in SAMPLES.items()}
        own = {saved.id: saved.title for saved in store.workspaces()} | {space.id: space.title}
        titles = _told_apart({id: own[id] for id in sorted(own) if id not in samples})
        st.session_state["markets"] = key, titles | samples
    return dict(st.session_state["markets"][1])


def _told_apart(titles: dict[str, str]) -> dict[str, str]:
    uses = Counter(titles.values())
    return {
        id: title if uses[title] == 1 else f"{title} ({id[:4]})"
        for id, title in sorted(titles.items(), key=lambda item: item[1].casefold())
    }


def _filter_controls(market: Market, offered: Choices, filters: Filters) -> None:
    prefix = f"{state.workspace().id}.{market.digest}"
    for field, column in ("types", type_column(market)), ("areas", area_column(market)):
        if column is not None and getattr(offered, field):
            st.session_state[f"{prefix}.{field}"] = list(getattr(filters, field))
            st.multiselect(
                literal(column.label),
                getattr(offered, field),
                placeholder="All",
                key=f"{prefix}.{field}",
                on_change=_store_levels,
                args=(f"{prefix}.{field}", field),
            )
    if offered.months:
        first = filters.first_month or offered.months[0]
        last = filters.last_month or offered.months[-1]
        months = sorted({*offered.months, first, last})
        st.session_state[f"{prefix}.months"] = first, last
        st.select_slider(
            "Sold between",
            months,
            # Only this shows that the slider has two ends.
            value=(months[0], months[-1]),
            format_func=_short_month,
            key=f"{prefix}.months",
            on_change=_store_period,
            args=(f"{prefix}.months", months),
        )


@cache
def _short_month(year_month: str) -> str:
    return f"{start_of(year_month):%b %Y}"


def _filters_in_force(market: Market, filters: Filters) -> None:
    try:
        passing = len(state.current_market())
    except InputError:
        passing = 0
    with st.container(horizontal=True, vertical_alignment="center"):
        counts = f"{passing:,} of {counted(len(market), 'sale')}"
        st.markdown(f":material/filter_alt: **{counts}:** {literal(filters.description)}")
        st.button("Clear filters", icon=":material/close:", on_click=_clear)


def _store_levels(key: str, field: str) -> None:
    _change(**{field: tuple(st.session_state[key])})


def _store_period(key: str, months: list[str]) -> None:
    first, last = st.session_state[key]
    _change(
        first_month=None if first == months[0] else first,
        last_month=None if last == months[-1] else last,
    )


def _change(**fields: Any) -> None:
    space = state.workspace()
    space.filters = replace(space.filters, **fields)


def _clear() -> None:
    with state.undoable("Cleared the filters"):
        state.workspace().filters = Filters()
