import json
import socket
import sys
import tomllib
from pathlib import Path

import pytest

from core.cli import main
from core.workspace.archive import pack
from core.workspace.sales import untouched
from core.workspace.start import Start
from core.workspace.store import Store
from core.workspace.tab import Tab
from tests.simulate import simulated_sales


@pytest.fixture
def launches(monkeypatch):
    """The command lines that Streamlit would have been run with."""
    seen = []
    monkeypatch.setenv("HOMEWORTH_START", "")
    monkeypatch.setattr(sys, "argv", [])
    monkeypatch.setattr("runpy.run_module", lambda *_, **__: seen.append(sys.argv))
    return seen


@pytest.fixture
def saved():
    place = Store.of("mine").place_for("windsor")
    Tab(place, untouched("windsor").changed(valuations={"a": {}}).workspace).save({})
    return place


def test_a_bare_command_runs_the_app_with_safe_settings(launches):
    assert main([]) == 0
    script = Path(launches[0][2])
    settings = tomllib.loads((script.parent / ".streamlit" / "config.toml").read_text())
    assert script.is_file()
    assert settings["server"]["address"] == "127.0.0.1"
    assert settings["browser"]["gatherUsageStats"] is False
    assert Start.announced() is None


def test_a_file_opens_with_its_options_in_the_same_place_each_time(launches, tmp_path):
    sales = simulated_sales(40).rename(columns={"Sale price": "Figure"})
    sales.to_csv(path := tmp_path / "sales.csv", index=False)
    assert main(["app", str(path), "--price", "Figure"]) == 0
    start, store = Start.announced(), Store.of("mine")
    assert start.draft().workspace.options.price == "Figure"
    assert start.place(store, start.draft()) == start.place(store, start.draft())


def test_an_id_opens_in_place_for_its_owner_and_as_a_copy_for_others(launches, saved):
    assert main(["app", saved.id]) == 0
    start, other = Start.announced(), Store.of("other")
    assert start.draft().workspace.valuations == {"a": {}}
    assert start.place(Store.of("mine"), start.draft()) == saved
    assert start.place(other, start.draft()).folder.parent == other.folder


def test_a_sample_opens_where_the_sidebar_keeps_it(saved):
    start = Start("windsor")
    assert start.place(Store.of("mine"), start.draft()) == saved


def test_a_workspace_file_opens(launches, saved, tmp_path):
    (path := tmp_path / "work.homeworth").write_bytes(pack(saved.load(), saved.table))
    assert main(["app", str(path)]) == 0
    assert Start.announced().draft().workspace.valuations == {"a": {}}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["missing.csv"], "Could not open"),
        (["missing.homeworth"], "Could not open"),
        (["broken.homeworth"], "damaged"),
        (["windsor", "--price", "Nonesuch"], "Nonesuch"),
        (["--port", "70000"], "from 1 to 65535"),
        (["--price", "Figure"], "needs SALES"),
    ],
)
def test_bad_input_starts_no_server(launches, tmp_path, monkeypatch, capsys, words, message):
    monkeypatch.chdir(tmp_path)
    Path("broken.homeworth").write_text("not a workspace")
    assert main(["app", *words]) == 2
    assert message in capsys.readouterr().err
    assert not launches


def test_a_busy_port_is_refused(launches, capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert main(["app", "--port", str(busy.getsockname()[1])]) == 2
    assert "not free" in capsys.readouterr().err


def test_workspaces_lists_every_browsers_even_a_damaged_one(saved, capsys):
    damaged = Store.of("other").new()
    damaged.folder.mkdir(parents=True)
    (damaged.folder / "workspace.json").write_text("{")
    damaged.mark_used()
    assert main(["workspaces", "--json"]) == 0
    broken, sound = json.loads(capsys.readouterr().out)["workspaces"]
    assert (sound["id"], sound["name"], sound["valuations"]) == (saved.id, "Windsor, Ontario", 1)
    assert "damaged" in broken["problem"]
    assert main(["workspaces"]) == 0
    assert "Windsor, Ontario (1 saved valuation)" in capsys.readouterr().out
