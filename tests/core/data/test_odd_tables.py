import random

import numpy as np
import pandas as pd
import pytest

from core import InputError
from core.data.files.tables import read_tables
from core.data.homes.reading import read_homes
from core.data.homes.recognition import same_home
from core.data.options import ReadOptions
from core.data.reading import read_market

HEADERS = (
    *("Price", "List price", "Sale date", "YrSold", "MoSold", "Year", "Status", "Id", "MLS#"),
    *("Parcel", "Deed", "Address", "Unit", "Street", "Street number", "Zip", "Town", "Lat", "Lon"),
    *("Sqft", "Lot", "Lot units", "Beds", "Year built", "Type", "Qualified", "Quality", "Pool"),
    *("Garage", "Garage area", "Garage quality", "Features", "Assessed", "Modified", "Area", ""),
)
CELLS = (
    ("0",),
    ("0", "1"),
    ("2", "3", "4.5", "-1", "1e20"),
    ("1,200", "950", "80 m2", "0.5 acres", *map(str, range(900, 990))),
    ("1999", "2024", "0"),
    ("2024-01-05", "2025-03-17", "25/04/2025"),
    ("Y", "N"),
    ("None",),
    ("Gd", "TA", "None", "NA"),
    ("Sold", "Active", "Leased"),
    ("House", "Land", "Condo"),
    ("1 Elm St", "2 Elm St", "3 Oak Rd"),
    ("Brick, Frame", "Frame", "Brick", "[]", ",", "a\\(b"),
    ("(42.1, -72.5)", "(0.0, 0.0)"),
    ("sqft", "acres"),
)


def odd_file(rng, kinds):
    count, blanks = rng.choice([1, 3, 15, 40]), rng.choice([0, 0.3, 0.9])
    table = {
        header: ["" if rng.random() < blanks else rng.choice(cells) for _ in range(count)]
        for header, cells in kinds.items()
    }
    table["Sale price"] = rng.choices([0, 1, *range(200_000, 900_000, 50_000)], k=count)
    return pd.DataFrame(table).to_csv(index=False).encode()


@pytest.mark.parametrize("seed", range(60))
def test_any_cells_under_any_headers_give_a_sound_market_or_a_message(seed):
    rng = random.Random(seed)
    kinds = {header: rng.choice(CELLS) for header in rng.sample(HEADERS, rng.randint(0, 14))}
    files = [odd_file(rng, kinds) for _ in range(rng.randint(1, 2))]
    try:
        tables = [read_tables(content, "f.csv")[0] for content in files]
        reading = read_market(tables, ReadOptions(date_order="dmy"), "f")
        homes = read_homes(("f.csv", files[0]), reading.market, date_order="dmy")
    except InputError as error:
        assert str(error).endswith(".")
        return
    market = reading.market
    assert len(market) + sum(reading.excluded.values()) == reading.rows_read
    assert (market.prices > 0).all() and market.sales.index.is_unique
    assert not np.isinf(market.sales.select_dtypes(float)).any(axis=None)
    assert reading.flagged.index.isin(market.sales.index).all()
    assert list(homes.facts) == list(market.sales) == [column.name for column in market.columns]
    assert (same_home(market, homes.facts) <= market.groups.max()).all()
