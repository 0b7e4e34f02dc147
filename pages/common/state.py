"""The visitor's workspace and the market that it defines."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from datetime import timedelta

import streamlit as st

from core.data.filters import Choices, Filters, choices
from core.data.market import Market
from core.data.record import Reading
from core.data.samples import DEFAULT_SAMPLE
from core.errors import InputError
from core.workspace.checks import note_reading
from core.workspace.contents import Workspace
from core.workspace.history import latest_first, undone, with_step
from core.workspace.sales import Draft, TableSource, read_workspace, reading_key, untouched
from core.workspace.start import Start
from core.workspace.state import State, decode, on_basis, state_of
from core.workspace.store import Saved, Store, data_folder, sweep_data_folder
from core.workspace.tab import DELETED, Tab
from pages.common.caching import cached_by_digest
from pages.common.server.cookie import browser_secret

_NOT_SAVED = "Your changes are not being saved."


def workspace() -> Workspace:
    """Pages change it in place. It is saved when the run ends, be it of a page or a fragment."""
    return current_tab().workspace


def current_market() -> Market:
    """The workspace's sales after screening, filters and exclusions."""
    return _filtered(workspace(), screened_market())


def market_on(basis: State) -> Market:
    """The market that a saved valuation rests on."""
    space = on_basis(workspace(), basis)
    is_present = reading_key(space) == reading_key(workspace())
    return _filtered(space, _held_reading("reading" if is_present else "past", space).market)


def _filtered(space: Workspace, market: Market) -> Market:
    if not (space.filters or space.invalid or space.held_out):
        return market
    filters = space.filters.within(filter_choices(market))
    invalid, held_out = frozenset(space.invalid), frozenset(space.held_out)
    key = repr((market.digest, market.name, filters, sorted(invalid), sorted(held_out)))
    return _narrowed(key, market, filters, invalid, held_out)


def screened_market() -> Market:
    """The market before filters and exclusions by hand."""
    return current_reading().market


def current_reading() -> Reading:
    space = workspace()
    reading = _held_reading("reading", space)
    if space.sample is None and st.session_state.get("noted") is not reading:
        st.session_state["noted"] = reading
        note_reading(space, reading)
    if space.scales is None:
        space.scales = dict(reading.market.scales)
    return reading


def _held_reading(name: str, space: Workspace) -> Reading:
    """Each tab holds on to its own, so the cache that visitors share can be small."""
    key = reading_key(space)
    if st.session_state.get(name, (None,))[0] != key:
        st.session_state[name] = key, _reading(key, space, current_tab().saved.table)
    return st.session_state[name][1]


def filter_choices(market: Market) -> Choices:
    return cached_by_digest(choices, market)


def own_store() -> Store:
    return Store.of(browser_secret())


def current_tab() -> Tab:
    if "tab" not in st.session_state:
        _resume()
    tab: Tab = st.session_state["tab"]
    return tab


def keep_in_step() -> None:
    """Saves this tab's changes and takes in those of other tabs."""
    if current_tab().was_deleted:
        tell(DELETED)
        open_default()
    with telling(_NOT_SAVED):
        current_tab().refresh()


@contextmanager
def saved_after() -> Iterator[None]:
    """Saves even if another click, or a closed tab, cuts the run short."""
    tab, warnings = current_tab(), st.session_state.setdefault("warnings", [])
    try:
        yield
    finally:
        try:
            tab.save()
        except InputError as error:
            warnings.append(f"{_NOT_SAVED} {error}")


def switch_to(saved: Saved, blank: Draft | None = None) -> None:
    """Opens a saved workspace, or else starts it as `blank`. A failure changes nothing."""
    if "tab" in st.session_state:
        with suppress(InputError):
            current_tab().save()
    is_new = saved.state() is None
    tab = Tab(saved, blank.workspace if blank else saved.load())
    tables = blank.tables if blank and is_new else {}
    _check(Draft(tab.workspace, tables), saved)
    # A sample can still be looked at where nothing can be saved.
    with suppress(InputError) if tab.workspace.sample else nullcontext():
        tab.save(tables)
    _enter(tab)


def commit(draft: Draft, label: str | None = None) -> None:
    """Saves the draft as the workspace, or changes nothing. With a label, it can be undone."""
    tab, space = current_tab(), draft.workspace
    if reading_key(space) != reading_key(tab.workspace):
        _check(draft, tab.saved)
    tab.commit(with_step(tab.workspace, space, label) if label else space, draft.tables)
    if label:
        _offer_undo()


@contextmanager
def undoable(label: str, *, if_any: bool = True) -> Iterator[None]:
    """Around changes to the workspace that replace or remove work, `if_any` is there to lose."""
    space = workspace()
    before = decode(state_of(space), space.id)
    yield
    if if_any:
        space.history = with_step(before, space, label).history
        _offer_undo()


def undo(key: str) -> None:
    tab = current_tab()
    if key in tab.workspace.history:
        with telling():
            restored = undone(tab.workspace, key)
            if reading_key(restored) != reading_key(tab.workspace):
                _check(Draft(restored), tab.saved)
            tab.take(restored)
            _offer_undo()


def _offer_undo() -> None:
    st.session_state["step"] = next((key for key, _ in latest_first(workspace())), None)


def open_default() -> None:
    blank = untouched(DEFAULT_SAMPLE).workspace
    try:
        _enter(Tab(own_store().place_for(DEFAULT_SAMPLE), blank))
    except InputError as error:
        tell(str(error))
        _enter(Tab(own_store().new(), blank))


def tell(message: str) -> None:
    """Leaves a warning for the tray to show."""
    st.session_state.setdefault("warnings", []).append(message)


@contextmanager
def telling(opening: str = "") -> Iterator[None]:
    """Turns an InputError into such a warning."""
    try:
        yield
    except InputError as error:
        tell(f"{opening} {error}".strip())


def _resume() -> None:
    """Opens what `homeworth app` was given, or else what this browser used last."""
    _sweep(str(data_folder()))
    store = own_store()
    with telling():
        if (start := Start.announced()) is not None:
            _greet(str(store.folder), repr(start), start)
    with telling():
        if "tab" not in st.session_state and (saved := store.workspaces()):
            _enter(Tab(saved[0], saved[0].load()))
    if "tab" not in st.session_state:
        open_default()


@st.cache_resource(max_entries=1_000, show_spinner=False)
def _greet(browser: str, key: str, _start: Start) -> None:
    """Cached so that it happens once for each browser: a reload stays where the visitor is."""
    draft = _start.draft()
    switch_to(_start.place(own_store(), draft), draft)


def _enter(tab: Tab) -> None:
    st.session_state["tab"] = tab
    st.session_state["workspace"] = tab.workspace
    for name in ("proposal", "past", "step", "noted"):
        st.session_state.pop(name, None)


def _check(draft: Draft, saved: Saved) -> None:
    space = draft.workspace
    _reading(reading_key(space), space, lambda name: draft.tables.get(name) or saved.table(name))


@st.cache_resource(max_entries=1, ttl=timedelta(days=1), show_spinner=False)
def _sweep(folder: str) -> None:
    sweep_data_folder()


@st.cache_resource(max_entries=3, show_spinner="Reading the sales…")
def _reading(key: str, _space: Workspace, _source: TableSource) -> Reading:
    return read_workspace(_space, _source)


@st.cache_resource(max_entries=4, show_spinner=False)
def _narrowed(
    key: str, _market: Market, _filters: Filters, _invalid: frozenset[int], _held: frozenset[int]
) -> Market:
    valid = ~_market.sales.index.isin(_invalid)
    if not valid.any():
        raise InputError(
            "Every sale has been excluded as invalid. Restore some under Price drivers."
        )
    market = _filters.apply(_market if valid.all() else _market.take(valid))
    return market.holding_out(frozenset(market.sales.index.intersection(list(_held)).tolist()))
