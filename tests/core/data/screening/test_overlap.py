"""Any number of overlapping exports gives each sale once, in any order."""

import numpy as np
import pandas as pd
import pytest

from core import read_sales
from core.data.options import Question, Rule
from core.data.reading import inspect_sales
from tests.simulate import simulated_sales

SALES = simulated_sales(150).sort_values("Sale date", ignore_index=True)
SALES["ListingId"] = 700_000 + np.random.default_rng(0).permutation(150)


def saved(folder, *tables):
    paths = [folder / f"{number}.csv" for number in range(len(tables))]
    for table, path in zip(tables, paths, strict=True):
        table.to_csv(path, index=False)
    return paths


def facts(market):
    return sorted(zip(market.prices, market.dates, market.sales["Living area"], strict=True))


@pytest.mark.parametrize("seed", range(24))
def test_each_sale_comes_once_and_in_its_latest_state(tmp_path, seed):
    random, exports, seen = np.random.default_rng(seed), [], {}
    lacking = [[], ["ListingId"], ["Address"], ["ListingId", "Address"]][seed % 4]
    ends = np.sort(random.choice(np.arange(40, 151, 5), random.integers(2, 7), replace=False))
    truth = SALES.copy()
    for end in ends:
        if len(lacking) < 2:
            truth.loc[random.integers(end, size=3), "Sale price"] += 500
        export = truth[random.integers(end - 25) : end].assign(Status="Closed")
        seen |= export.to_dict("index")
        if len(lacking) < 2:
            unsold = {"Status": "Active", "Sale price": np.nan, "Sale date": pd.NaT}
            export = pd.concat([export, truth[end : end + 8].assign(**unsold)])
        export = export.sample(frac=1, random_state=seed).drop(columns=lacking)
        # What changes from one export to the next: row numbers, counters and the way with dates.
        export.insert(0, "Row", range(1, len(export) + 1))
        export["Zq"] = random.integers(400, size=len(export))
        export["Sale date"] = export["Sale date"].dt.strftime(["%F", "%d %b %Y"][end % 2])
        exports.append(export[random.permutation(export.columns)])
    expected = sorted((s["Sale price"], s["Sale date"], s["Living area"]) for s in seen.values())
    paths = saved(tmp_path, *exports)
    for order in (paths, paths[::-1], random.permutation(paths).tolist()):
        reading = inspect_sales(order, rules_off={Rule.REPEATED} if seed % 3 else set())
        assert facts(reading.market) == expected
        first = len(inspect_sales(order[0]).market)
        assert first + sum(each.new for each in reading.additions) == len(expected)


def test_twin_sales_stay_two_however_often_they_are_exported(tmp_path):
    twins = pd.concat([SALES, SALES.head(1)]).drop(columns=["ListingId", "Address"])
    paths = saved(tmp_path, twins, twins[::-1], twins.sample(frac=1, random_state=0))
    assert len(read_sales(paths, rules_off={Rule.REPEATED})) == 151


def test_an_addition_counts_what_is_new_updated_and_already_there(tmp_path):
    july = SALES[90:].drop(columns="Pool")
    july.loc[[90, 91, 92], "Sale price"] += 1000
    july.loc[149, "Sale price"] = 0
    (addition,) = inspect_sales(saved(tmp_path, SALES[:120], july)).additions
    assert addition.sentence == (
        '29 new sales, 3 updated and 27 already there; 1 other row. It has no "Pool".'
    )


@pytest.mark.parametrize(
    "renamed",
    [{"ListingId": "MLS #"}, {"Sale price": "Sold Price"}, {"Sale date": "Close Date"}],
)
def test_a_renamed_column_is_matched_by_its_role(tmp_path, renamed):
    paths = saved(tmp_path, SALES[:120], SALES[90:].rename(columns=renamed))
    assert facts(read_sales(paths, price="Sale price")) == facts(read_sales(SALES))


def test_a_column_matched_by_role_brings_its_own_unit(tmp_path):
    june = SALES[:120].rename(columns={"Lot area": "Lot sq ft"})
    july = SALES[120:].assign(Acres=SALES["Lot area"] / 43_560).drop(columns="Lot area")
    lots = read_sales(saved(tmp_path, june, july)).sales["Lot sq ft"]
    assert lots.tolist() == pytest.approx(SALES["Lot area"].tolist())


def test_a_key_column_that_nothing_matches_is_asked_for(tmp_path):
    paths = saved(tmp_path, SALES[:120], SALES[120:].rename(columns={"Bedrooms": "Zq"}))
    with pytest.raises(Question, match=r'no column "Bedrooms".*--same-as') as asked:
        read_sales(paths)
    assert asked.value.choices == ("Zq", "")
    assert read_sales(paths, same_as=[("Bedrooms", "Zq")]).sales["Bedrooms"].notna().all()
    assert inspect_sales(paths, same_as=[("Bedrooms", "")]).additions[0].lacks == ("Bedrooms",)
