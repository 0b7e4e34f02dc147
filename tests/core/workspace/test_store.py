import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

from core import InputError
from core.data.files.tables import table_of
from core.data.options import Rule
from core.workspace.history import MOST_STEPS, latest_first, undone, with_step
from core.workspace.sales import Draft, as_stored, read_workspace, untouched
from core.workspace.state import STATE, encode, state_of
from core.workspace.store import DAYS_IN_BIN, Store, data_folder, every_workspace, sweep_data_folder
from core.workspace.tab import Tab
from tests.simulate import simulated_sales


def sheets(seed):
    return [table_of(simulated_sales(40, seed), f"month {seed}.csv")]


@pytest.fixture
def saved():
    place, draft = Store.of("my secret").new(), untouched(None).with_file(sheets(0))
    Tab(place, draft.workspace).save(draft.tables)
    return place


def reopen(saved):
    return Tab(saved, saved.load())


def commit(tab, draft, label=None):
    space = with_step(tab.workspace, draft.workspace, label) if label else draft.workspace
    tab.commit(space, draft.tables)


def undo_last(tab):
    tab.commit(undone(tab.workspace, latest_first(tab.workspace)[0][0]))


def test_everything_comes_back(saved):
    tab = reopen(saved)
    space = tab.workspace
    space.home["Living area"], space.settings["level"] = 2100.0, [0.8, None]
    space.held_out, space.invalid, space.valuations["a"] = {2**52 + 1}, {7}, {"name": "Łódź"}
    tab.save()
    assert saved.load() == space
    assert len(read_workspace(saved.load(), saved.table).market) == 40


def test_a_click_never_rewrites_the_sales_and_no_change_writes_nothing(saved):
    def files():
        return {path.suffix: path.stat().st_ino for path in saved.folder.rglob("*.*")}

    tab, before = reopen(saved), files()
    tab.refresh()
    assert files() == before
    tab.workspace.home["Bedrooms"] = 4
    tab.save()
    assert files()[".parquet"] == before[".parquet"]
    assert files()[".json"] != before[".json"]


def test_two_tabs_keep_each_others_work(saved):
    start = reopen(saved)
    start.workspace.held_out, start.workspace.valuations["old"] = {1, 2}, {"price": 1}
    start.save()
    one, two = reopen(saved), reopen(saved)
    one.workspace.valuations = {"a": {"price": 2}}
    one.workspace.held_out, one.workspace.home = {2, 3}, {"Bedrooms": 4, "Pool": "No"}
    two.workspace.valuations["b"] = {"price": 3}
    two.workspace.held_out, two.workspace.home = {1, 2, 4}, {"Bathrooms": 2, "Pool": "Yes"}
    one.save()
    two.save()
    one.refresh()
    stored = saved.load()
    assert set(stored.valuations) == set(one.workspace.valuations) == {"a", "b"}
    assert stored.held_out == one.workspace.held_out == {2, 3, 4}
    assert stored.home == {"Bathrooms": 2, "Pool": "Yes"}
    assert one.workspace.home == {"Bedrooms": 4, "Pool": "No"}


def test_tabs_that_save_at_once_lose_nothing(saved):
    def work(name):
        tab = reopen(saved)
        for turn in range(8):
            tab.workspace.valuations[f"{name}{turn}"] = {}
            tab.refresh()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, "abcd"))
    assert len(saved.load().valuations) == 32


def test_a_change_of_reading_keeps_the_file_that_another_tab_added(saved):
    one, two = reopen(saved), reopen(saved)
    base = state_of(two.workspace)
    change = Draft(two.workspace).with_options(rules_off=frozenset({Rule.TOKEN_PRICE}))
    commit(one, Draft(one.workspace).with_file(sheets(1)))
    two.refresh()
    commit(two, change.rebased(base, two.workspace))
    stored = saved.load()
    assert stored.options.rules_off == {Rule.TOKEN_PRICE}
    assert read_workspace(stored, saved.table).rows_read == 80


def test_sale_ids_outlast_an_added_file_and_a_removed_file_leaves_the_disk(saved):
    tab = reopen(saved)
    ids = read_workspace(tab.workspace, saved.table).market.sales.index
    commit(tab, Draft(tab.workspace).with_file(sheets(1)))
    assert ids.isin(read_workspace(tab.workspace, saved.table).market.sales.index).all()
    commit(tab, Draft(tab.workspace).without_file(next(iter(tab.workspace.files))))
    assert len(list(saved.folder.rglob("*.parquet"))) == 1
    assert read_workspace(saved.load(), saved.table).rows_read == 40


def test_the_same_rows_are_not_added_twice(saved):
    with pytest.raises(InputError, match="nothing to add"):
        Draft(saved.load()).with_file(sheets(0))


def test_a_failed_write_leaves_the_workspace_as_it_was(saved, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    tab, before = reopen(saved), saved.state()
    monkeypatch.setattr(Path, "replace", full)
    with pytest.raises(InputError, match="No space left"):
        commit(tab, Draft(tab.workspace).with_file(sheets(1)))
    assert saved.state() == before == encode(tab.workspace)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"format": "homeworth-worksp', "damaged"),
        (b"", "damaged"),
        (json.dumps({"format": "homeworth-workspace", "version": 99}).encode(), "newer Homeworth"),
    ],
)
def test_a_damaged_or_newer_workspace_is_never_written_over(saved, content, message):
    tab = reopen(saved)
    (saved.folder / STATE).write_bytes(content)
    tab.workspace.home["Bedrooms"] = 4
    for attempt in tab.save, saved.load:
        with pytest.raises(InputError, match=message):
            attempt()
    assert saved.state() == content
    assert saved.title.startswith("Unreadable")


def test_a_damaged_table_is_noticed(saved):
    table = next(saved.folder.rglob("*.parquet"))
    table.write_bytes(table.read_bytes()[:-1])
    with pytest.raises(InputError, match="damaged"):
        read_workspace(saved.load(), saved.table)


def test_another_tab_does_not_bring_a_deleted_workspace_back(saved):
    tab = reopen(saved)
    saved.delete()
    tab.workspace.home["Bedrooms"] = 4
    with pytest.raises(InputError, match="deleted in another tab"):
        tab.save()
    assert tab.was_deleted
    assert not saved.folder.exists()


def test_a_browser_has_only_its_own_and_the_disk_holds_no_secret(saved):
    mine, theirs = Store.of("my secret"), Store.of("another secret")
    assert (mine.workspaces(), theirs.workspaces(), every_workspace()) == ([saved], [], [saved])
    assert mine.place_for("ames").id != theirs.place_for("ames").id
    assert not any("secret" in path.name for path in data_folder().rglob("*"))


def test_the_last_used_comes_first(saved):
    store = Store.of("my secret")
    sample = store.place_for("ames")
    Tab(sample, untouched("ames").workspace).save({})
    assert store.workspaces() == [sample, saved]
    saved.mark_used()
    assert store.workspaces() == [saved, sample]


@pytest.mark.parametrize("files_written", [0, 1])
def test_an_interrupted_save_leaves_a_workspace_that_opens_and_saves(
    saved, monkeypatch, files_written
):
    calls, put = count(), Path.replace

    def interrupted(draft, target):
        if next(calls) == files_written:
            raise KeyboardInterrupt
        return put(draft, target)

    def add_a_month():
        tab = reopen(saved)
        commit(tab, Draft(tab.workspace).with_file(sheets(1)))

    before = saved.state()
    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        add_a_month()
    assert saved.state() == before
    assert not list(saved.folder.rglob("*.part"))
    assert len(read_workspace(saved.load(), saved.table).market) == 40
    add_a_month()
    assert len(read_workspace(saved.load(), saved.table).market) == 80


def test_a_removed_file_comes_back_in_its_place_and_leaves_the_disk_with_its_step(saved):
    tab = reopen(saved)
    commit(tab, Draft(tab.workspace).with_file(sheets(1)))
    files = list(tab.workspace.files)
    commit(tab, Draft(tab.workspace).without_file(files[0]), "Removed")
    undo_last(tab := reopen(saved))
    assert list(saved.load().files) == files
    assert read_workspace(saved.load(), saved.table).rows_read == 80
    undo_last(tab)
    assert list(saved.load().files) == files[1:]
    commit(tab, Draft(tab.workspace).changed(history={}))
    assert len(list(saved.folder.rglob("*.parquet"))) == 1


def test_undoing_keeps_what_was_done_since_and_brings_a_home_back_whole(saved):
    tab = reopen(saved)
    first = {"home": {"Bedrooms": 4}, "settings": {"grid.weights": {"1": 2}, "level": 80}}
    commit(tab, Draft(tab.workspace).changed(**first))
    commit(tab, Draft(tab.workspace).changed(home={}, settings={"level": 80}), "New home")
    since = {"home": {"Pool": "Yes"}, "settings": {"home.name": "B", "level": 95}}
    commit(tab, Draft(tab.workspace).changed(**since, held_out={5}))
    undo_last(tab)
    space = saved.load()
    assert (space.home, space.held_out) == ({"Bedrooms": 4}, {5})
    assert space.settings == {"grid.weights": {"1": 2}, "level": 95}
    undo_last(tab)
    assert {name: getattr(saved.load(), name) for name in since} == since


def test_the_history_is_bounded(saved):
    tab = reopen(saved)
    for turn in range(MOST_STEPS + 3):
        tab.take(
            with_step(tab.workspace, Draft(tab.workspace).changed(name=f"{turn}").workspace, "x")
        )
    assert len(tab.workspace.history) == MOST_STEPS


def test_two_tabs_homes_are_never_mixed_and_neither_is_lost(saved):
    one, two = reopen(saved), reopen(saved)
    for turn in (1, 2, 3):
        one.workspace.home, two.workspace.home = {"Bedrooms": turn}, {"Bathrooms": turn}
        one.refresh()
        two.refresh()
    assert saved.load().home == {"Bathrooms": 3}
    assert len(saved.load().history) == 1
    undo_last(reopen(saved))
    assert saved.load().home == {"Bedrooms": 3}


def test_an_undo_that_would_leave_no_sales_says_so(saved):
    tab = reopen(saved)
    (first,) = tab.workspace.files
    commit(tab, Draft(tab.workspace).with_file(sheets(1)), "Added")
    (added,) = tab.workspace.history
    commit(tab, Draft(tab.workspace).without_file(first), "Removed")
    with pytest.raises(InputError, match="would leave no sales"):
        undone(tab.workspace, added)


def test_a_deleted_workspace_can_be_restored_until_it_has_lain_in_the_bin_too_long(saved):
    store, space = Store.of("my secret"), saved.load()
    saved.delete()
    assert store.workspaces() == every_workspace() == []
    assert store.restore(*store.binned()).load() == space
    binned = saved.delete()
    sweep_data_folder()
    assert store.binned() == [binned]
    os.utime(binned.folder / STATE, (0, time.time() - (DAYS_IN_BIN + 1) * 86_400))
    sweep_data_folder()
    assert not list(data_folder().rglob("*.parquet"))


def test_what_a_killed_upload_left_is_swept_up(saved):
    whole = set(data_folder().rglob("*"))
    unborn = Store.of("my secret").new().folder / "tables"
    unborn.mkdir(parents=True)
    for path in (unborn / ".a.part", saved.folder / "tables/.b.part", saved.folder / ".c.part"):
        path.write_bytes(b"sales")
    sweep_data_folder()
    assert set(data_folder().rglob("*")) == whole


def test_a_damaged_file_gives_way_to_its_like_under_another_key(saved):
    tab = reopen(saved)
    (old,) = tab.workspace.files
    tab.workspace.valuations["a"] = {"basis": {"files": state_of(tab.workspace)["files"]}}
    key, file, tables = as_stored(sheets(1))
    commit(tab, Draft(tab.workspace).with_replaced(old, key, file, tables))
    assert list(saved.load().stored_files) == [key]
