import io
import json
import random
import zipfile
from pathlib import Path

import pandas as pd
import pytest

from core import InputError, read_sales
from core.data.columns import Role
from core.data.files.tables import read_tables
from core.data.filters import Filters
from core.data.market import digest_of
from core.data.options import Rule
from core.pricing.valuations import read_valuation
from core.workspace.archive import pack, unpack
from core.workspace.sales import list_cells, read_workspace, untouched
from core.workspace.start import Start
from core.workspace.state import STATE
from core.workspace.store import Store
from tests.archives import zipped
from tests.simulate import simulated_sales

VERSION_1 = Path(__file__).with_name("version-1.homeworth")


@pytest.fixture(scope="module")
def draft():
    sheets = read_tables(simulated_sales(40).to_csv(index=False).encode(), "sales.csv")
    chosen = untouched(None).with_file(sheets).with_choice("roles", "Bedrooms", Role.QUANTITY)
    return chosen.with_options(currency="€", rules_off=frozenset({Rule.REPEATED})).changed(
        id="",
        filters=Filters(areas=("Dogwood",), first_month="2024-03"),
        home={"Living area": 2000.0, "Pool": None},
        held_out={3},
        valuations={"a": {"price": 1.5}},
    )


@pytest.fixture(scope="module")
def packed(draft):
    return pack(draft.workspace, draft.tables.__getitem__)


def members(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def with_state(content, **changes):
    files = members(content)
    return zipped(files | {STATE: json.dumps(json.loads(files[STATE]) | changes)})


def market_of(draft):
    return read_workspace(draft.workspace, draft.tables.__getitem__).market


def test_round_trip(draft, packed):
    assert unpack(packed, "x") == draft


def test_other_tools_can_read_it(packed):
    state, table = members(packed).values()
    assert json.loads(state)["version"] == 2
    assert pd.read_parquet(io.BytesIO(table)).shape == (40, 12)


def test_a_kept_workbook_reads_as_the_workbook_does(tmp_path):
    sales = simulated_sales(40).assign(Parcel=range(526301100, 526301140))
    sales.loc[3, ["Parcel", "Bedrooms", "Sale date"]] = None
    sales.to_excel(path := tmp_path / "sales.xlsx", index=False)
    kept = market_of(untouched(None).with_file(read_tables(path.read_bytes(), path.name)))
    direct = read_sales(path)
    assert kept.columns == direct.columns
    assert kept.sales.reset_index(drop=True).equals(direct.sales.reset_index(drop=True))


def test_a_version_1_file_still_opens():
    opened = unpack(VERSION_1.read_bytes(), VERSION_1.name)
    space, market = opened.workspace, market_of(opened)
    assert (space.title, len(market), market.currency) == ("Łódź, invented", 60, "zł")
    assert market.column("Bedrooms").role is Role.QUANTITY
    assert space.filters == Filters(first_month="2024-02")
    assert space.home["Living area"] == 2000
    assert market.sales.loc[list(space.held_out), "Address"].tolist() == ["2 Sample Way"]
    assert market.sales.loc[list(space.invalid), "Address"].tolist() == ["3 Sample Way"]
    (valuation,) = map(read_valuation, space.valuations.values())
    assert valuation.low < valuation.price < valuation.high
    assert "Comparables: " in valuation.sentence(market.currency)


def test_a_version_1_file_is_packed_again_whole():
    opened = unpack(VERSION_1.with_stem("version-1-edited").read_bytes(), "x")
    assert unpack(pack(opened.workspace, opened.tables.__getitem__), "x") == opened
    assert list_cells(opened.workspace.lists["list"], None)["Address"].tolist() == ["A", "B"]


def test_the_command_leads_back_to_the_folders_that_version_1_made():
    def folder(start):
        return start.place(Store.of("a"), start.draft()).id

    assert folder(Start(str(VERSION_1.with_stem("version-1-edited")))) == "ec57dbff7c736d6d"
    assert folder(Start("windsor", {"price": "Sale price"})) == "54a40baa0a59ae80"


def test_a_newer_file_says_so(packed):
    with pytest.raises(InputError, match=r"newer Homeworth \(format 3"):
        unpack(with_state(packed, version=3, files="laid out otherwise"), "x")


@pytest.mark.parametrize(
    "changes",
    [
        {"format": "another"},
        {"version": "1"},
        {"name": 5},
        {"name": "\ud800"},
        {"sample": "ames"},
        {"files": {}},
        {"files": {}, "sample": "../ames"},
        {"files": {"../../x": {"name": "a", "sheets": [""], "chosen": 0}}},
        {"options": {"roles": {"Pool": "wizard"}}},
        {"options": {"currency": ["$"]}},
        {"filters": {"first_month": "March"}},
        {"held_out": ["one"]},
        {"held_out": [10**30]},
        {"valuations": {"a": 1}},
        {"home": []},
        {"unheard of": 1},
        {"lists": {"list": {"name": "a", "key": "../../x"}}},
        {
            "valuations": {
                "a": {"basis": {"files": {"../x": {"name": "", "sheets": [""], "chosen": 0}}}}
            }
        },
    ],
)
def test_a_wrong_state_is_refused(packed, changes):
    with pytest.raises(InputError, match="damaged"):
        unpack(with_state(packed, **changes), "x")


def test_a_table_cannot_pass_for_another(packed):
    files = members(packed)
    files[list(files)[1]] = simulated_sales(40, seed=1).to_parquet()
    with pytest.raises(InputError, match="damaged"):
        unpack(zipped(files), "x")


def test_a_table_is_held_to_the_limits_of_an_upload(packed):
    table = pd.DataFrame({"Price": pd.Series(1, range(2_000_001))}).to_parquet()
    key = digest_of(table)
    content = with_state(packed, files={key: {"name": "a", "sheets": [""], "chosen": 0}})
    with pytest.raises(InputError, match="2,000,000 rows"):
        unpack(zipped(members(content) | {f"tables/{key}-0.parquet": table}), "x")


def test_the_unpacked_size_is_limited(packed, monkeypatch):
    monkeypatch.setattr("core.data.files.limits.MAX_BYTES", 1_000_000)
    content = zipped(members(packed) | {"padding": bytes(1_000_000)})
    with pytest.raises(InputError, match="over the limit"):
        unpack(content, "x")


def test_random_damage_is_refused_or_harmless(draft, packed):
    chance, refused = random.Random(0), 0
    for _ in range(1500):
        content = bytearray(packed)
        # Mostly at either end, where the archive's own structure is.
        place = chance.choice([chance.randrange(len(content)), chance.randrange(-250, 60)])
        end = place + chance.choice([1, 1, 1, 4, 500])
        content[place:end] = chance.randbytes(chance.choice([0, 1, 1, 1, 4]))
        try:
            assert unpack(bytes(content), "x") == draft
        except InputError:
            refused += 1
    assert refused > 1000


def test_any_value_anywhere_in_the_state_is_refused_or_usable(packed):
    chance = random.Random(1)
    values = [None, True, -1, 1e99, "", "x", [], [[]], [None], ["x"], {}, {"Pool": {}}, {"Pool": 1}]
    usable = 0
    for _ in range(120):
        holder = state = json.loads(members(packed)[STATE])
        key = chance.choice(list(holder))
        while isinstance(holder[key], dict) and holder[key] and chance.random() < 0.8:
            holder, key = holder[key], chance.choice(list(holder[key]))
        holder[key] = chance.choice(values)
        try:
            opened = unpack(with_state(packed, **state), "x")
            usable += len(opened.workspace.filters.apply(market_of(opened))) > 0
        except InputError:
            continue
    assert 5 < usable < 70
