import numpy as np
import pandas as pd
import pytest

from core.data.homes.reading import read_homes
from core.pricing.form.fields import form_for
from core.pricing.list_sources import template, unsold_listings
from core.pricing.price_list import COMPARABLES, GAP, RANK, SEEN, VERDICT, for_screen, price_list
from core.reports.tables import csv_bytes
from tests.markets import UNSOLD, listing_valuer

LIST = b"""address,SQFT,beds,Sale date,Asking price,Agent
1 New Road,1800,3,2024-02-01,"$2,000,000",Ann
2 New Road,large,,,300000,Bo
3 New Road,1800,3,,"$50,000",Cy
4 New Road,1800,3,,,Di
"""


@pytest.fixture(scope="module")
def priced(simulated, simulated_valuer):
    homes = read_homes(("homes.csv", LIST), simulated)
    return price_list(simulated_valuer, homes, 0.9, simulated_valuer.index.last)


def test_each_row_comes_out_in_order_and_a_bad_one_has_its_reason(priced):
    table = priced.table
    assert table["Agent"].tolist() == ["Ann", "Bo", "Cy", "Di"]
    assert table["estimate"].isna().tolist() == [False, True, False, False]
    assert '"large" could not be read' in table["flags"][1]
    assert (table[COMPARABLES[0]] != "").tolist() == [True, False, True, True]
    assert priced.notices[0] == 'Not used, as the sales have no such column: "Agent".'
    assert "1 row not priced" in priced.summary


def test_all_are_valued_at_one_date_as_on_the_form(priced, simulated_valuer):
    alone = simulated_valuer.estimate_one({"Living area": 1800.0, "Bedrooms": 3.0})
    assert set(priced.table["estimate"].dropna()) == {alone.price}
    assert set(priced.table["valued_at"].dropna()) == {alone.valued_at}


def test_asking_prices_rank_the_homes(priced):
    table = priced.table
    assert table[GAP][0] == pytest.approx(2_000_000 / table["estimate"][0] - 1, abs=1e-4)
    assert table[VERDICT].tolist() == ["Above the range", "", "Below the range", ""]
    assert priced.ranking["home"].tolist()[:2] == ["1 New Road", "3 New Road"]
    assert for_screen(priced.ranking, 2)["home"].tolist() == ["1 New Road", "4 New Road"]


def test_a_home_that_has_sold_is_marked_and_is_not_its_own_comparable(simulated, simulated_valuer):
    homes = read_homes(simulated.sales.head(5), simulated)
    table = price_list(simulated_valuer, homes, 0.9, None).table
    assert set(table[SEEN]) == {"Yes"}
    assert RANK not in table
    for _, row in table.iterrows():
        assert not any(row[name].startswith(f"{row['Address']} (") for name in COMPARABLES)


def test_a_priced_list_can_be_priced_again(priced, simulated, simulated_valuer):
    homes = read_homes(("again.csv", csv_bytes(priced.table)), simulated)
    table = price_list(simulated_valuer, homes, 0.9, simulated_valuer.index.last).table
    assert table.columns.is_unique
    pd.testing.assert_series_equal(table["estimate"], priced.table["estimate"])


@pytest.mark.parametrize("name", ["ames", "windsor", "simulated"])
def test_the_template_reads_back_as_it_was_written(request, name):
    form = form_for(request.getfixturevalue(name))
    written = template(form)
    homes = read_homes(("template.csv", csv_bytes(written)), form.market)
    assert set(homes.problems) == {""}
    for field in form.main:
        assert homes.facts[field.column.name].tolist() == written[field.column.title].tolist()


def test_unsold_listings_are_a_list_with_asking_prices():
    valuer = listing_valuer()
    ranking = price_list(valuer, unsold_listings(valuer.market), 0.9, None).ranking
    assert len(ranking) == UNSOLD
    assert ranking[GAP].is_monotonic_decreasing
    assert np.abs(ranking[GAP]).median() < 0.15


def test_a_flag_that_every_home_has_is_said_once_but_stays_in_the_download(simulated_valuer):
    rows = [{"Bedrooms": 3}, {"Bedrooms": "many"}, {"Bedrooms": 2}]
    priced = price_list(simulated_valuer, read_homes(rows, simulated_valuer.market), 0.9, None)
    (flag,) = priced.common_flags
    assert flag.startswith("Important facts are unknown")
    assert priced.flagged["home"].tolist() == ["Row 2"]
    assert priced.table["flags"][0] == flag
